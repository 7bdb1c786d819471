package dev.aftermath.it.servers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.aftermath.Effect;
import java.util.List;

final class Changes {

    private Changes() {}

    /** Each effect as {@code UPDATE wallets 10>7}, with the values at a JSON pointer before and after. */
    static List<String> of(List<Effect> effects, String pointer) {
        return effects.stream()
                .map(effect -> effect.kind() + " " + effect.resource() + " "
                        + text(effect.before().at(pointer)) + ">"
                        + text(effect.after().at(pointer)))
                .toList();
    }

    private static String text(JsonNode value) {
        return value.isContainerNode() ? value.toString() : value.asText();
    }
}
