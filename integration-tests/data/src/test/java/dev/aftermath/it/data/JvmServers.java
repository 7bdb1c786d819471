package dev.aftermath.it.data;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.aftermath.it.support.Broker;
import dev.aftermath.it.support.Drill;
import dev.aftermath.it.support.ServersResource;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import org.h2.tools.Server;

public final class JvmServers extends ServersResource {
    private GreenMail mail;

    @Override
    protected Map<String, String> startServers() throws Exception {
        ServerSetup smtp = new ServerSetup(0, "127.0.0.1", "smtp");
        smtp.setServerStartupTimeout(Drill.PATIENCE.toMillis());
        mail = new GreenMail(smtp);
        mail.setUser("shop@example.test", "shop", "hunter2");
        mail.start();
        own(mail::stop);
        System.setProperty("h2.bindAddress", "127.0.0.1");
        Server h2 = Server.createTcpServer("-tcpPort", "0", "-ifNotExists").start();
        own(h2::stop);
        return Map.of(
                "servers.h2",
                "tcp://127.0.0.1:" + h2.getPort(),
                "servers.smtp-port",
                Integer.toString(mail.getSmtp().getPort()),
                "servers.kafka",
                own(new Broker()).address(),
                "servers.ai",
                own(new AiServer()).url());
    }

    @Override
    public void inject(TestInjector injector) {
        Function<String, Long> mails = subject -> Arrays.stream(mail.getReceivedMessages())
                .map(com.icegreen.greenmail.util.GreenMailUtil::getHeaders)
                .filter(headers -> headers.contains("Subject: " + subject))
                .count();
        injector.injectIntoFields(mails, field -> field.getName().equals("mailsAbout"));
    }
}
