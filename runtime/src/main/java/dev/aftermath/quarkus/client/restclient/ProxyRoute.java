package dev.aftermath.quarkus.client.restclient;

import dev.aftermath.quarkus.target.HttpTarget;
import java.net.URI;
import java.util.Optional;

/** How one request gets to its target's proxy, from the address that the application's filters see. */
sealed interface ProxyRoute {
    /** The property in which a request carries its passage. */
    String PROPERTY = ProxyRoute.class.getName();

    HttpTarget target();

    /** Nothing where a filter has sent the request elsewhere. */
    Optional<URI> proxied(URI filtered);

    /** The client has one address, whose scheme and authority are {@code origin}. */
    record Fixed(HttpTarget target, String origin) implements ProxyRoute {
        @Override
        public Optional<URI> proxied(URI filtered) {
            return originOf(filtered).equals(origin) ? Optional.of(at(target.proxyUrl(), filtered)) : Optional.empty();
        }
    }

    /** Stork picks an instance, and puts that instance's path before {@code path}. */
    record Discovered(RestClientTarget target, String path) implements ProxyRoute {
        @Override
        public Optional<URI> proxied(URI instance) {
            String whole = instance.getRawPath();
            String before = whole.endsWith(path) ? whole.substring(0, whole.length() - path.length()) : "";
            return Optional.of(at(target.originFor(instance, before), instance));
        }
    }

    static String originOf(URI uri) {
        return uri.getScheme() + "://" + String.valueOf(uri.getRawAuthority()).replaceFirst(".*@", "");
    }

    /** The same login, path and query at another origin. */
    static URI at(String origin, URI uri) {
        return URI.create(
                (uri.getRawUserInfo() == null ? origin : origin.replace("://", "://" + uri.getRawUserInfo() + "@"))
                        + uri.getRawPath()
                        + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery()));
    }
}
