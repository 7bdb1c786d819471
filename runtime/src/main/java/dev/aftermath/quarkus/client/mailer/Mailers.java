package dev.aftermath.quarkus.client.mailer;

import dev.aftermath.protocol.smtp.SmtpProtocol;
import dev.aftermath.quarkus.target.Client;
import dev.aftermath.quarkus.target.Clients;
import dev.aftermath.quarkus.target.Server;
import dev.aftermath.quarkus.target.Targets;
import dev.aftermath.wire.RawTcp;
import java.lang.annotation.Annotation;
import java.util.Optional;
import java.util.Set;

public final class Mailers extends Clients {
    private static final int SMTP_PORT = 25;
    private static final Set<String> TYPES = Set.of(
            "io.quarkus.mailer.Mailer",
            "io.quarkus.mailer.reactive.ReactiveMailer",
            "io.vertx.ext.mail.MailClient",
            "io.vertx.mutiny.ext.mail.MailClient");

    private final boolean mockedByDefault;

    /** Quarkus mocks the default mailer, and no other, in dev and test mode. */
    public Mailers(Targets targets, boolean mockedByDefault) {
        super(targets, "quarkus.mailer", "host|port");
        this.mockedByDefault = mockedByDefault;
    }

    @Override
    protected String targetName(String client) {
        return "mailer:" + client;
    }

    @Override
    protected Optional<String> rewrite(Client client) {
        if (client.get("mock").isPresent()
                ? client.isOn("mock")
                : mockedByDefault && client.name().equals(Client.DEFAULT)) {
            target(client, "", RawTcp::new)
                    .leaveUnused("it is mocked, so it sends nothing. Set " + client.property("mock")
                            + "=false, and point it at a mail server such as GreenMail");
            return Optional.empty();
        }
        String address = client.get("host").orElse("localhost")
                + client.get("port").map(port -> ":" + port.strip()).orElse("");
        // Unless it is disabled, STARTTLS is used wherever the server offers it. A named TLS configuration overrules
        // trust-all.
        boolean verifies = client.get("tls-configuration-name").isPresent()
                || (!client.isOn("trust-all")
                        && (client.isOn("tls") || client.isOn("ssl") || !client.is("start-tls", "disabled")));
        return standBefore(
                        new Client(client.name(), client.prefix(), "host", client.config()),
                        new Servers(
                                SmtpProtocol::new, swap -> Server.swapAll(address, SMTP_PORT, swap), verifies, null))
                .map(proxied -> Server.parse(proxied, SMTP_PORT))
                .map(proxy -> client.key().equals("host") ? proxy.host() : Integer.toString(proxy.port()));
    }

    @Override
    protected Optional<String> clientOf(Class<?> type, Set<Annotation> qualifiers) {
        return Client.among(TYPES.contains(type.getName()), qualifiers, "io.quarkus.mailer.MailerName");
    }
}
