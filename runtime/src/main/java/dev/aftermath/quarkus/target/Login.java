package dev.aftermath.quarkus.target;

import io.quarkus.arc.Arc;
import io.quarkus.credentials.CredentialsProvider;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.literal.NamedLiteral;
import java.lang.annotation.Annotation;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import org.eclipse.microprofile.config.Config;

/** A client's user and password, for a connection of Aftermath's own. */
public final class Login {

    private Login() {}

    /** From the properties under this prefix, or from the credentials provider that they name. */
    public static Properties under(String prefix) {
        Config config = Targets.current().config();
        Function<String, Optional<String>> setting = key -> config.getOptionalValue(prefix + "." + key, String.class);
        Properties login = new Properties();
        setting.apply("username").or(() -> setting.apply("user")).ifPresent(user -> login.put("user", user));
        setting.apply("password").ifPresent(password -> login.put("password", password));
        setting.apply("credentials-provider")
                .ifPresent(name -> login.putAll(Provided.by(setting.apply("credentials-provider-name"), name)));
        return login;
    }

    /** Apart, since only an application that names a provider need have the extension. */
    private static final class Provided {
        static Map<String, String> by(Optional<String> bean, String name) {
            if (Targets.current().isPackaged()) {
                throw new IllegalStateException(
                        "its log-in comes from a credentials provider, which is a bean in the application's own process. Set its username and password for tests");
            }
            Annotation qualifier = bean.<Annotation>map(NamedLiteral::of).orElse(Default.Literal.INSTANCE);
            return Arc.container()
                    .select(CredentialsProvider.class, qualifier)
                    .get()
                    .getCredentials(name);
        }
    }
}
