package dev.aftermath.history;

import java.util.regex.Pattern;

/** Finds the credentials that webhooks and some APIs carry in a path. */
final class PathSecrets {
    private static final int SHORTEST = 16;
    private static final Pattern SEGMENT = Pattern.compile("(?<=/)[^/?#&;\\s\"']++");
    private static final Pattern VARIABLE = Pattern.compile("\\{([^}]*)}");
    private static final Pattern RUN = Pattern.compile("[\\w-]{20,}+");
    // A bot's number and token, as Telegram has them, or 128 bits in hexadecimal.
    private static final Pattern KNOWN_SHAPE =
            Pattern.compile("(?i)^bot\\d++(:|%3A).|\\d(:|%3A)[\\w-]{30}|[0-9a-f]{32}");
    // The workspace and channel of a Slack webhook.
    private static final Pattern WEBHOOK = Pattern.compile("T[0-9A-Z]{3,}/B[0-9A-Z]{3,}");

    private PathSecrets() {}

    /** Masks each segment of a text that looks like a credential, or that follows the name of one. */
    static String byShape(String text) {
        if (text.length() < SHORTEST) {
            return text;
        }
        String[] before = {"", ""};
        return SEGMENT.matcher(text).replaceAll(match -> {
            String segment = match.group();
            boolean secret = !segment.contains("{")
                    && (looksSecret(segment, before[1])
                            || WEBHOOK.matcher(before[0] + "/" + before[1]).matches());
            before[0] = before[1];
            before[1] = segment;
            return secret ? Secrets.MASK : "$0";
        });
    }

    private static boolean looksSecret(String segment, String previous) {
        return KNOWN_SHAPE.matcher(segment).find()
                || RUN.matcher(segment).results().anyMatch(run -> isRandom(run.group()))
                || (segment.length() >= SHORTEST
                        && segment.chars().anyMatch(Character::isDigit)
                        && Secrets.isSecret(previous));
    }

    /** Words in camel case are mostly small letters, and UUIDs and order numbers have one case. */
    private static boolean isRandom(String run) {
        long small = run.chars().filter(Character::isLowerCase).count();
        long capitals = run.chars().filter(Character::isUpperCase).count();
        long digits = run.chars().filter(Character::isDigit).count();
        return small > 0 && capitals > 0 && 3 * (capitals + digits) >= run.length();
    }

    static boolean namesOne(String template) {
        return VARIABLE.matcher(template).results().anyMatch(variable -> Secrets.isSecret(variable.group(1)));
    }
}
