package dev.aftermath.wire;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.TrustOptions;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CRL;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.ManagerFactoryParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.TrustManagerFactorySpi;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * The servers that a Vert.x client's options trust. Netty's own factories won't do for this: they wrap a trust manager
 * so that the JDK no longer checks the host's name.
 */
final class Trust extends TrustManagerFactorySpi {
    private final TrustManager[] managers;

    private Trust(TrustManager[] managers) {
        this.managers = managers;
    }

    /** Nothing where the JDK's default applies. It may read files. */
    static Optional<TrustManagerFactory> of(HttpClientOptions options, @Nullable String serverName, Vertx vertx)
            throws Exception {
        TrustManager[] managers = options.isTrustAll()
                ? new TrustManager[] {new Unrevoked(null, List.of())}
                : configured(options.getTrustOptions(), serverName, vertx);
        if (managers == null) {
            return Optional.empty();
        }
        List<CRL> revocations = revocations(options, vertx);
        TrustManager[] checked = Stream.of(managers)
                .map(manager -> !revocations.isEmpty() && manager instanceof X509TrustManager x509
                        ? new Unrevoked(x509, revocations)
                        : manager)
                .toArray(TrustManager[]::new);
        return Optional.of(new TrustManagerFactory(new Trust(checked), null, "") {});
    }

    private static TrustManager @Nullable [] configured(
            @Nullable TrustOptions trust, @Nullable String serverName, Vertx vertx) throws Exception {
        if (trust == null) {
            return null;
        }
        var byName = serverName == null ? null : trust.trustManagerMapper(vertx);
        TrustManager[] named = byName == null ? null : byName.apply(serverName);
        if (named != null) {
            return named;
        }
        TrustManagerFactory factory = trust.getTrustManagerFactory(vertx);
        return factory == null ? null : factory.getTrustManagers();
    }

    private static List<CRL> revocations(HttpClientOptions options, Vertx vertx) throws GeneralSecurityException {
        List<Buffer> encoded = new ArrayList<>(options.getCrlValues());
        options.getCrlPaths().forEach(path -> encoded.add(vertx.fileSystem().readFileBlocking(path)));
        List<CRL> lists = new ArrayList<>();
        for (Buffer each : encoded) {
            lists.addAll(
                    CertificateFactory.getInstance("X.509").generateCRLs(new ByteArrayInputStream(each.getBytes())));
        }
        return lists;
    }

    @Override
    protected void engineInit(KeyStore store) {}

    @Override
    protected void engineInit(ManagerFactoryParameters parameters) {}

    @Override
    protected TrustManager[] engineGetTrustManagers() {
        return managers.clone();
    }

    /** Trusts a chain that no list revokes, and that {@code issuers} trusts. With no {@code issuers}, any issuer will do. */
    private record Unrevoked(@Nullable X509TrustManager issuers, List<CRL> revocations) implements X509TrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            if (revocations.stream().anyMatch(list -> Stream.of(chain).anyMatch(list::isRevoked))) {
                throw new CertificateException("The server's certificate is revoked");
            }
            if (issuers != null) {
                issuers.checkServerTrusted(chain, authType);
            }
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw new CertificateException("Only servers are trusted");
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return issuers == null ? new X509Certificate[0] : issuers.getAcceptedIssuers();
        }
    }
}
