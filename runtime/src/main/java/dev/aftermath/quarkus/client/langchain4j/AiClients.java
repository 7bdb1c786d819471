package dev.aftermath.quarkus.client.langchain4j;

import dev.aftermath.protocol.http.HttpSemantics;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.Clients;
import dev.aftermath.quarkus.target.TargetDiscovery;
import dev.aftermath.quarkus.target.Targets;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The clients of one provider, such as {@code openai}. */
public final class AiClients extends Clients {
    private static final String MCP = "mcp";
    private static final String CHROMA = "chroma";
    private static final List<String> MODELS = List.of("openai", "ollama", "anthropic", "mistralai");
    private static final String ROOT = "quarkus.langchain4j.";
    private static final Pattern MODEL =
            Pattern.compile("dev\\.langchain4j\\.model\\.(chat|embedding|image|moderation)\\.\\w*Model");

    // The other providers have their usual addresses in the configuration.
    private static final String OLLAMA = "http://localhost:11434";

    private final String provider;

    private AiClients(Targets targets, String provider, String key) {
        super(targets, ROOT + provider, key);
        this.provider = provider;
    }

    public static List<TargetDiscovery> all(Targets targets) {
        return Stream.<TargetDiscovery>concat(
                        MODELS.stream().map(provider -> new AiClients(targets, provider, "base-url")),
                        Stream.of(MCP, CHROMA).map(provider -> new AiClients(targets, provider, "url")))
                .toList();
    }

    @Override
    protected String targetName(String client) {
        return provider + ":" + client;
    }

    @Override
    protected Optional<String> rewrite(Client client) {
        return client.value()
                .or(() -> Optional.of(OLLAMA).filter(usual -> provider.equals("ollama")))
                .flatMap(url -> standBeforeHttp(client, url, roles()));
    }

    private HttpSemantics.Roles roles() {
        return switch (provider) {
            case MCP -> AiRoles::ofMcp;
            case CHROMA -> AiRoles::ofChroma;
            default -> AiRoles::ofModel;
        };
    }

    @Override
    protected Optional<String> clientOf(Class<?> type, Set<Annotation> qualifiers) {
        if (!MODELS.contains(provider)) {
            String bean = provider.equals(MCP)
                    ? "dev.langchain4j.mcp.client.McpClient"
                    : "dev.langchain4j.store.embedding.chroma.ChromaEmbeddingStore";
            return Client.among(
                    type.getName().equals(bean),
                    qualifiers,
                    "io.quarkiverse.langchain4j.mcp.runtime.McpClientName",
                    "io.quarkiverse.langchain4j.EmbeddingStoreName");
        }
        Matcher model = MODEL.matcher(type.getName());
        String kind = model.matches() ? model.group(1) : "chat";
        return Client.among(model.matches(), qualifiers, "io.quarkiverse.langchain4j.ModelName")
                .or(() -> Client.annotation(type, "io.quarkiverse.langchain4j.RegisterAiService")
                        .map(service -> Client.member(service, "modelName")))
                .filter(name -> provides(name, kind));
    }

    /** A model must name its provider only where the application has several. */
    private boolean provides(String model, String kind) {
        return Targets.current()
                .config()
                .getOptionalValue(
                        ROOT + (model.equals(Client.DEFAULT) ? "" : model + ".") + kind + "-model.provider",
                        String.class)
                .map(provider::equals)
                .orElse(true);
    }
}
