package dev.aftermath.it.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.it.support.Drill;
import dev.aftermath.it.support.Sql;
import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageDeserializer;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.store.embedding.pgvector.PgVectorEmbeddingStore;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import io.quarkus.redis.client.RedisClientName;
import io.quarkus.redis.datasource.RedisDataSource;
import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** LangChain4j's stores take their faults through the clients behind them. */
@QuarkusTest
@QuarkusTestResource(InstalledServers.class)
class AiStoresTest extends OnPostgres {
    @Inject
    @RedisClientName("impatient")
    RedisDataSource redis;

    private record RedisMemory(RedisDataSource redis) implements ChatMemoryStore {
        @Override
        public List<ChatMessage> getMessages(Object id) {
            return ChatMessageDeserializer.messagesFromJson(
                    redis.value(String.class).get("chat:" + id));
        }

        @Override
        public void updateMessages(Object id, List<ChatMessage> messages) {
            redis.value(String.class).set("chat:" + id, ChatMessageSerializer.messagesToJson(messages));
        }

        @Override
        public void deleteMessages(Object id) {
            redis.key().del("chat:" + id);
        }
    }

    @Test
    void aChatMemoryOnRedis() {
        ChatMemoryStore memory = new RedisMemory(redis);
        List<ChatMessage> chat = List.of(UserMessage.from("Hi"));

        new Drill(
                        faults.target(RedisDataSource.class, RedisClientName.Literal.of("impatient")),
                        () -> memory.updateMessages(7, chat))
                .run("TimeoutException");

        assertThat(memory.getMessages(7)).isEqualTo(chat);
    }

    @Test
    void anEmbeddingStoreOnPostgres() throws SQLException {
        // This server lacks the extension, so a domain stands in for its type. That is enough for writes.
        Sql.run(
                validated,
                "create domain vector as text; create table embeddings(embedding_id uuid primary key, embedding vector, text text, metadata json)");
        PgVectorEmbeddingStore store =
                new PgVectorEmbeddingStore(impatient, "embeddings", 2, false, null, false, false, null) {
                    @Override
                    protected Connection getConnection() throws SQLException {
                        return datasource.getConnection();
                    }
                };

        new Drill(faults.target("datasource:impatient:jdbc"), () -> store.add(Embedding.from(new float[] {1, 0})))
                .run("SocketTimeoutException");

        assertThat(Sql.run(validated, "select count(*) from embeddings")).isGreaterThanOrEqualTo(3);
    }
}
