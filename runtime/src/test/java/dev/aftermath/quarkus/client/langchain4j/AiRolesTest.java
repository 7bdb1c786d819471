package dev.aftermath.quarkus.client.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.check.Histories;
import dev.aftermath.history.CallRecord;
import dev.aftermath.history.CallSemantics;
import dev.aftermath.history.Headers;
import dev.aftermath.protocol.http.HttpProtocol;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AiRolesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model  | /chat/completions | {}                           | READ
            chroma | /c/1/query        | {}                           | READ
            chroma | /c/1/add          | {}                           | WRITE
            mcp    | /                 | {"method": "initialize"}     | HOUSEKEEPING
            mcp    | /                 | {"method": "tools/list"}     | HOUSEKEEPING
            mcp    | /                 | {"method": "resources/read"} | READ
            mcp    | /                 | {"method": "tools/call"}     | WRITE
            """)
    void aPostMayOnlyAsk(String client, String path, String body, CallSemantics.Role role) {
        HttpProtocol http = new HttpProtocol(
                List.of(),
                switch (client) {
                    case "mcp" -> AiRoles::ofMcp;
                    case "chroma" -> AiRoles::ofChroma;
                    default -> AiRoles::ofModel;
                });
        CallRecord call = Histories.empty().begin(client, http.describe("POST", path, "", Headers.NONE, 0));
        call.requestBody().append(UTF_8.encode(body));

        assertThat(http.semantics().role(call)).isEqualTo(role);
    }
}
