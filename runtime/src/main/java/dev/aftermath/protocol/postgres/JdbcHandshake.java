package dev.aftermath.protocol.postgres;

import dev.aftermath.wire.Route;
import io.netty.handler.ssl.SslHandler;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.sql.SQLException;
import java.util.Properties;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509KeyManager;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import org.jspecify.annotations.Nullable;
import org.postgresql.ssl.LazyKeyManager;
import org.postgresql.ssl.NonValidatingFactory;
import org.postgresql.ssl.PEMKeyManager;
import org.postgresql.ssl.PGjdbcHostnameVerifier;
import org.postgresql.ssl.PKCS12KeyManager;
import org.postgresql.util.ObjectFactory;

/**
 * Trusts and presents what the JDBC driver would, on one connection. The driver's factories make only sockets, so this
 * puts an engine together from the driver's own key managers and its check of the host's name.
 */
final class JdbcHandshake {
    private final Properties settings;
    // The driver's key managers keep their failures until they are asked.
    private ClientTls.Check keysWereRead = () -> {};

    JdbcHandshake(Properties settings) {
        this.settings = settings;
    }

    ClientTls.Handshake with(Route server, boolean direct) throws Exception {
        SSLEngine engine = context().createSSLEngine(server.host(), server.port());
        engine.setUseClientMode(true);
        if (direct) {
            SSLParameters parameters = engine.getSSLParameters();
            parameters.setApplicationProtocols(new String[] {"postgresql"});
            engine.setSSLParameters(parameters);
        }
        HostnameVerifier names = hostnameVerifier();
        return new ClientTls.Handshake(new SslHandler(engine), () -> {
            keysWereRead.run();
            if (names != null) {
                verify(names, server.host(), engine.getSession());
            }
        });
    }

    private SSLContext context() throws Exception {
        String factory = settings.getProperty("sslfactory", "");
        if (factory.equals(JdbcTls.JAVA_DEFAULT)) {
            return SSLContext.getDefault();
        }
        TrustManager[] anyone = {new NonValidatingFactory.NonValidatingTM()};
        SSLContext context = SSLContext.getInstance("TLS");
        if (factory.equals(JdbcTls.NON_VALIDATING)) {
            context.init(null, anyone, null);
        } else {
            KeyManager[] keys = {new ForEngines(keys())};
            context.init(keys, JdbcTls.sslMode(settings).startsWith("verify") ? roots() : anyone, null);
        }
        return context;
    }

    private X509KeyManager keys() throws Exception {
        String key = file("sslkey", "postgresql.pk8");
        String certificate = file("sslcert", "postgresql.crt");
        if (key.endsWith(".p12") || key.endsWith(".pfx")) {
            var keys = new PKCS12KeyManager(key, passwords());
            keysWereRead = keys::throwKeyManagerException;
            return keys;
        }
        if (key.endsWith(".key") || key.endsWith(".pem")) {
            var keys = new PEMKeyManager(key, certificate, settings.getProperty("pemKeyAlgorithm", "RSA"));
            keysWereRead = keys::throwKeyManagerException;
            return keys;
        }
        boolean mayBeMissing = !settings.containsKey("sslkey") || !settings.containsKey("sslcert");
        var keys = new LazyKeyManager(
                certificate.isEmpty() ? null : certificate, key.isEmpty() ? null : key, passwords(), mayBeMissing);
        keysWereRead = keys::throwKeyManagerException;
        return keys;
    }

    private CallbackHandler passwords() throws ReflectiveOperationException {
        String own = settings.getProperty("sslpasswordcallback");
        if (own != null) {
            return ObjectFactory.instantiate(CallbackHandler.class, own, settings, false, null);
        }
        String password = settings.getProperty("sslpassword");
        return callbacks -> {
            for (Callback callback : callbacks) {
                if (password == null || !(callback instanceof PasswordCallback asking)) {
                    throw new UnsupportedCallbackException(callback, "Console is not available");
                }
                asking.setPassword(password.toCharArray());
            }
        };
    }

    private TrustManager[] roots() throws GeneralSecurityException, IOException, SQLException {
        String file = file("sslrootcert", "root.crt");
        KeyStore roots = KeyStore.getInstance("jks");
        roots.load(null, null);
        try (InputStream in = new FileInputStream(file)) {
            for (Certificate root : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                roots.setCertificateEntry("root" + roots.size(), root);
            }
        } catch (FileNotFoundException missing) {
            throw new SQLException(
                    "Could not open SSL root certificate file " + file + ".",
                    TlsNegotiation.CONNECTION_FAILURE,
                    missing);
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init(roots);
        return factory.getTrustManagers();
    }

    /** The file that a setting names, or else the one in libpq's usual folder. */
    private String file(String setting, String usual) {
        Path folder = System.getProperty("os.name", "").startsWith("Windows")
                ? Path.of(String.valueOf(System.getenv("APPDATA")), "postgresql")
                : Path.of(System.getProperty("user.home", ""), ".postgresql");
        return settings.getProperty(setting, folder.resolve(usual).toString());
    }

    private @Nullable HostnameVerifier hostnameVerifier() throws ReflectiveOperationException {
        if (!JdbcTls.sslMode(settings).equals("verify-full")) {
            return null;
        }
        String own = settings.getProperty("sslhostnameverifier");
        return own == null
                ? PGjdbcHostnameVerifier.INSTANCE
                : ObjectFactory.instantiate(HostnameVerifier.class, own, settings, false, null);
    }

    private void verify(HostnameVerifier names, String host, SSLSession session) throws SQLException {
        if (!names.verify(host, session)) {
            throw new SQLException(
                    "The hostname " + host + " could not be verified by hostnameverifier "
                            + settings.getProperty("sslhostnameverifier", "PgjdbcHostnameVerifier") + ".",
                    TlsNegotiation.CONNECTION_FAILURE);
        }
    }

    /** An engine presents no certificate from a key manager that knows only sockets. */
    private static final class ForEngines extends X509ExtendedKeyManager {
        private final X509KeyManager keys;

        ForEngines(X509KeyManager keys) {
            this.keys = keys;
        }

        @Override
        public String chooseEngineClientAlias(String[] types, Principal[] issuers, SSLEngine engine) {
            return keys.chooseClientAlias(types, issuers, null);
        }

        @Override
        public String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
            return keys.chooseClientAlias(types, issuers, socket);
        }

        @Override
        public String[] getClientAliases(String type, Principal[] issuers) {
            return keys.getClientAliases(type, issuers);
        }

        @Override
        public String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
            return keys.chooseServerAlias(type, issuers, socket);
        }

        @Override
        public String[] getServerAliases(String type, Principal[] issuers) {
            return keys.getServerAliases(type, issuers);
        }

        @Override
        public X509Certificate[] getCertificateChain(String alias) {
            return keys.getCertificateChain(alias);
        }

        @Override
        public PrivateKey getPrivateKey(String alias) {
            return keys.getPrivateKey(alias);
        }
    }
}
