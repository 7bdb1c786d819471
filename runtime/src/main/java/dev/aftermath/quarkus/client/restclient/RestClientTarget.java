package dev.aftermath.quarkus.client.restclient;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aftermath.protocol.http.HttpProtocol;
import dev.aftermath.quarkus.target.HttpAddress;
import dev.aftermath.quarkus.target.HttpTarget;
import dev.aftermath.quarkus.target.Rewriter;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.sandbox.api.Api;
import dev.aftermath.wire.Proxy;
import io.smallrye.config.ConfigValue;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** One REST Client interface. Quarkus resolves every way of configuring its address to properties under the interface's name. */
public final class RestClientTarget extends HttpTarget {

    public static final String PREFIX = "rest-client:";

    // In the order in which Quarkus prefers them.
    private static final List<String> ADDRESS_KEYS = List.of("override-uri", "uri", "url");
    private static final List<String> TLS_KEYS =
            List.of("tls-configuration-name", "trust-store", "key-store", "verify-host", "hostname-verifier");
    private static final Pattern DEFAULT_TLS =
            Pattern.compile("quarkus\\.tls\\.(trust-all|trust-store\\..*|key-store\\..*)");
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)\\w+://([^/@]*@)?(localhost|127\\.[\\d.]+|\\[::1])([:/].*)?");

    private final Class<?> client;
    private final String configKey;
    private final String baseUri;
    private final boolean watched;
    private final boolean packaged;
    private volatile @Nullable HttpAddress service;

    RestClientTarget(String name, Class<?> client, String configKey, String baseUri, boolean watched, Targets targets) {
        super(
                PREFIX + name,
                property(configKey.isEmpty() ? quoted(client.getName()) : configKey, "url"),
                new HttpProtocol(RestOperations.of(client)),
                targets);
        this.client = client;
        this.configKey = configKey;
        this.baseUri = baseUri;
        this.watched = watched;
        packaged = targets.isPackaged();
    }

    void register(Targets targets) {
        targets.add(this);
        if (watched) {
            observeAttempts();
        }
        ADDRESS_KEYS.forEach(key ->
                targets.rewrite(own(key), config -> rewrite(key, packaged ? withFallbacks(config) : config)));
    }

    /** Does what Quarkus does within the application: the source with the highest ordinal wins, and then the most specific name. */
    private Rewriter.Original withFallbacks(Rewriter.Original config) {
        String prefix = own("");
        return property -> Stream.concat(
                        Stream.of(property),
                        property.startsWith(prefix)
                                ? spellings(property.substring(prefix.length())).stream()
                                : Stream.empty())
                .map(config::find)
                .filter(value -> value != null && value.getValue() != null)
                .reduce((one, other) -> other.getSourceOrdinal() > one.getSourceOrdinal() ? other : one)
                .orElse(null);
    }

    private Optional<String> rewrite(String key, Rewriter.Original config) {
        String decisive = ADDRESS_KEYS.stream()
                .filter(each -> config.get(own(each)).isPresent())
                .findFirst()
                .orElse("url");
        if (!decisive.equals(key)) {
            return Optional.empty();
        }
        Optional<String> configured = config.get(own(key));
        if (configured.isEmpty() && baseUri.isEmpty()) {
            // With no address it fails as it would without us, unless a sandbox or a fault has started its proxy.
            return startedProxy().map(proxy -> proxyUrl());
        }
        origin(
                configured.isPresent()
                        ? writtenAs(key, config)
                        : "baseUri in @RegisterRestClient on " + client.getSimpleName());
        String url = configured.orElse(baseUri);
        Optional<String> obstacle = obstacle(url, config);
        obstacle.ifPresent(this::leaveAlone);
        Optional<HttpAddress> stork = HttpAddress.parse(url).filter(HttpAddress::isStorkService);
        if (obstacle.isEmpty() && watched && stork.isPresent()) {
            // Its address stays, and each request goes to the proxy once Stork has picked an instance.
            service = stork.get();
            proxy().basePath(stork.get().path());
            return Optional.empty();
        }
        return obstacle.isPresent() ? Optional.empty() : standBefore(url);
    }

    private Optional<String> obstacle(String url, Rewriter.Original config) {
        boolean encrypted = url.regionMatches(true, 0, "https:", 0, "https:".length());
        if (encrypted && packaged && hasTlsSettings(config)) {
            return Optional.of(
                    "it has TLS settings, which Aftermath can't take over from another process. Use an http:// address for tests");
        }
        if (encrypted && !watched && !packaged) {
            return Optional.of(
                    "it is a RESTEasy Classic client, whose TLS settings Aftermath can't take over. Use an http:// address for tests");
        }
        Optional<String> httpProxy = Stream.of(
                        own("proxy-address"),
                        "quarkus.rest-client.proxy-address",
                        own("proxy-configuration-name"),
                        "quarkus.rest-client.proxy-configuration-name",
                        "quarkus.proxy.host")
                .filter(property -> config.get(property).isPresent())
                .findFirst()
                .or(() -> Stream.of("http.proxyHost", "https.proxyHost")
                        .filter(property -> config.get(property).isPresent()
                                && !LOOPBACK.matcher(url).matches())
                        .findFirst());
        return httpProxy
                .filter(property -> !config.get(property).orElseThrow().equals("none"))
                .map(property -> "it goes through the HTTP proxy of " + property + ". Set " + own("proxy-address")
                        + "=none for tests");
    }

    private boolean hasTlsSettings(Rewriter.Original config) {
        return Stream.concat(
                        TLS_KEYS.stream().flatMap(key -> Stream.of(own(key), "quarkus.rest-client." + key)),
                        StreamSupport.stream(
                                        Targets.current()
                                                .config()
                                                .getPropertyNames()
                                                .spliterator(),
                                        false)
                                .filter(DEFAULT_TLS.asMatchPredicate()))
                .anyMatch(property -> config.get(property).isPresent());
    }

    /** The spelling that the user chose, which is the last of the fallbacks that still has the value. */
    private String writtenAs(String key, Rewriter.Original config) {
        ConfigValue value = requireNonNull(config.find(own(key)));
        String written = own(key);
        for (String spelling : spellings(key)) {
            ConfigValue other = config.find(spelling);
            if (other != null && Objects.equals(other.getValue(), value.getValue())) {
                written = spelling;
            }
        }
        return written;
    }

    private List<String> spellings(String key) {
        List<String> spellings = new ArrayList<>();
        if (!configKey.isEmpty()) {
            spellings.addAll(List.of(property(configKey, key), property(quoted(configKey), key)));
        }
        spellings.addAll(List.of(
                property(client.getSimpleName(), key),
                property(quoted(client.getSimpleName()), key),
                client.getName() + "/mp-rest/" + key,
                configKey + "/mp-rest/" + key));
        return spellings;
    }

    private String own(String key) {
        return property(quoted(client.getName()), key);
    }

    private static String property(String client, String key) {
        return "quarkus.rest-client." + client + "." + key;
    }

    private static String quoted(String name) {
        return '"' + name + '"';
    }

    /** Whether nothing says where its calls go. */
    public boolean lacksAddress() {
        readAddress();
        return whyLeftAlone().isEmpty()
                && service == null
                && startedProxy().map(Proxy::upstream).isEmpty();
    }

    /** Reading an address is what makes it the upstream. */
    private void readAddress() {
        ADDRESS_KEYS.forEach(key -> Targets.current().config().getConfigValue(own(key)));
    }

    @Override
    public String basePath() {
        readAddress();
        return super.basePath();
    }

    @Override
    public Optional<Api> api(ObjectMapper json) {
        return Optional.of(InterfaceApi.of(client, json));
    }

    @Override
    public Optional<HttpAddress> configuredAddress() {
        return Optional.ofNullable(service).or(super::configuredAddress);
    }

    /** Stork has picked an instance for a request, and has put that instance's own path before the request's. */
    void foundInstance(HttpAddress request, HttpAddress atInstance) {
        HttpAddress base = service;
        String whole = atInstance.path();
        if (base != null && base.contains(request) && !sandboxed() && whole.endsWith(request.path())) {
            proxy().basePath(whole.substring(0, whole.length() - request.path().length()) + base.path());
        }
    }

    public Class<?> client() {
        return client;
    }

    @Override
    public boolean serves(Class<?> type, Set<Annotation> qualifiers) {
        return type == client;
    }

    @Override
    public Optional<String> operationOf(Class<?> type, Method method) {
        return RestOperations.of(RestOperations.root(client), method).map(((HttpProtocol) protocol())::nameOf);
    }
}
