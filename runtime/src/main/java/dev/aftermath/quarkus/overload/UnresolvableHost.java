package dev.aftermath.quarkus.overload;

import dev.aftermath.fault.Action;
import dev.aftermath.probe.Hook;
import dev.aftermath.probe.JdkHooks;
import dev.aftermath.probe.Probe;
import dev.aftermath.quarkus.target.HttpTarget;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.redact.Secrets;
import dev.aftermath.wire.ProxiedTarget;
import dev.aftermath.wire.Route;
import io.netty.util.NetUtil;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Fails the lookups of one name, before any cache, hosts file or name server is asked. */
final class UnresolvableHost extends Overload {
    private static final String PREFIX = "host:";
    private static final Pattern NAME = Pattern.compile("[\\w-][\\w.-]{0,253}");
    // Every lookup by name goes through it. Netty's hooks are added when the application is built.
    private static final Hook JDK =
            new Hook(Probe.LOOKUP, "java.net.InetAddress", "getAllByName\\(.*", Hook.Operand.argument(0));

    private final String host;

    UnresolvableHost(String name, Targets targets) {
        super(
                Action.Overload.UNRESOLVABLE,
                PREFIX + canonical(name),
                "nothing looked the name up while it was unresolvable. Check its spelling. A client that has a connection open looks nothing up.");
        if (NetUtil.isValidIpV4Address(name) || !NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "'" + Secrets.url(name)
                            + "' is not a host name. Give a name alone, such as files.example.com: an IP address is never looked up.");
        }
        host = canonical(name);
        for (ProxiedTarget target : targets.proxied()) {
            Route upstream = target.proxy().upstream();
            // A target that a call has added had no say when the test was written. Its proxy's lookup fails instead.
            boolean configured = !(target instanceof HttpTarget http)
                    || http.configuredAddress().isPresent();
            if (configured && upstream != null && canonical(upstream.host()).equals(host)) {
                throw new IllegalArgumentException(host + " is the host of " + target.name()
                        + ", whose client connects to a proxy and so resolves nothing. Use target(\"" + target.name()
                        + "\").unavailable().");
            }
        }
    }

    private static String canonical(String name) {
        return name.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
    }

    @Override
    void begin(Runnable strike) {
        hold(new JdkHooks(List.of(JDK)));
        listen(Probe.LOOKUP, (name, detail) -> {
            if (canonical(name.toString()).equals(host)) {
                strike.run();
                throw new UnknownHostException(name + ": Name or service not known");
            }
        });
    }
}
