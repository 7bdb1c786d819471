package dev.aftermath.it.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.aftermath.ActiveFault;
import dev.aftermath.Faults;
import dev.aftermath.Moment;
import dev.aftermath.it.support.Drill;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.store.embedding.chroma.ChromaEmbeddingStore;
import io.quarkiverse.langchain4j.ModelName;
import io.quarkiverse.langchain4j.RegisterAiService;
import io.quarkiverse.langchain4j.mcp.runtime.McpClientName;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Multi;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.Test;

@QuarkusTest
@QuarkusTestResource(JvmServers.class)
class LangChain4jTest {
    @ApplicationScoped
    @RegisterAiService(
            modelName = "writer",
            chatMemoryProviderSupplier = RegisterAiService.NoChatMemoryProviderSupplier.class)
    public interface Writer {
        Multi<String> write(String topic);
    }

    @Inject
    Faults faults;

    @Inject
    ChatModel model;

    @Inject
    @ModelName("writer")
    ChatModel writerModel;

    @Inject
    Writer writer;

    @Inject
    @McpClientName("stock")
    McpClient stock;

    @Inject
    @ModelName("local")
    ChatModel ollama;

    @ConfigProperty(name = "quarkus.langchain4j.chroma.url")
    String chromaUrl;

    @Test
    void ollamaBesideOpenAi() {
        new Drill(faults.target(ChatModel.class, ModelName.Literal.of("local")), () -> ollama.chat("Hi"))
                .run("timeout period");
    }

    @Test
    void chromaByItsUrlProperty() {
        ChromaEmbeddingStore store = ChromaEmbeddingStore.builder()
                .baseUrl(chromaUrl)
                .timeout(Duration.ofSeconds(2))
                .build();

        new Drill(faults.target(ChromaEmbeddingStore.class), () -> store.add(Embedding.from(new float[] {1, 0})))
                .run("timeout");
    }

    @Test
    void chatModel() {
        new Drill(faults.target(ChatModel.class), () -> model.chat("Hi")).run("timeout period");
    }

    @Test
    void mcpClient() {
        new Drill(
                        faults.target(McpClient.class, McpClientName.Literal.of("stock")),
                        () -> stock.readResource("stock:7"))
                .run("TimeoutException");
    }

    @Test
    void namedModelsFailApart() {
        faults.target(ChatModel.class, ModelName.Literal.of("writer"))
                .http()
                .respondsWith(429)
                .body("Slow down");
        assertThatThrownBy(() -> writerModel.chat("Hi")).hasStackTraceContaining("Slow down");
        Drill.eventually(() -> assertThat(model.chat("Hi")).isEqualTo("hello"));
    }

    @Test
    void anAiServicesStreamStallsAfterSomeTokens() {
        List<String> tokens = new CopyOnWriteArrayList<>();
        try (ActiveFault stall = faults.target(Writer.class).hangs(Moment.Http.afterSseEvents(2))) {
            writer.write("Counting").subscribe().with(tokens::add);
            Drill.eventually(() -> assertThat(tokens).containsExactly("one", "two"));
        }
        Drill.eventually(() -> assertThat(tokens).containsExactly("one", "two", "three"));
    }
}
