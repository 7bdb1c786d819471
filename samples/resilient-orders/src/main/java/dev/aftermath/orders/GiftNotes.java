package dev.aftermath.orders;

import dev.langchain4j.service.UserMessage;
import io.quarkiverse.langchain4j.RegisterAiService;
import jakarta.enterprise.context.ApplicationScoped;
import org.eclipse.microprofile.faulttolerance.Fallback;

@ApplicationScoped
@RegisterAiService(chatMemoryProviderSupplier = RegisterAiService.NoChatMemoryProviderSupplier.class)
public interface GiftNotes {
    @UserMessage("Write one line for a gift card that comes with: {sku}")
    @Fallback(fallbackMethod = "plain")
    String write(String sku);

    default String plain(String sku) {
        return "Enjoy your gift!";
    }
}
