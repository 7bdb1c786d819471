package dev.aftermath.probe;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class JdkHooksTest {
    @Test
    void aJdkThatLacksAFieldIsRefusedBeforeItsClassIsChanged() {
        Hook stale = new Hook(
                Probe.SOCKET_WRITE,
                "sun.nio.ch.SocketChannelImpl",
                "write\\(.*",
                Hook.Operand.field("renamed", boolean.class));
        assertThatThrownBy(() -> new JdkHooks(List.of(stale)).close())
                .hasMessageEndingWith("Run it on OpenJDK 17 to 25.")
                .hasRootCauseMessage("sun.nio.ch.SocketChannelImpl.renamed");
    }
}
