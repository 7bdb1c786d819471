package dev.aftermath.sandbox.schema;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** What the usual names of fields mean, so that a reply that is made up reads as a plain success. */
public final class Words {
    private static final Pattern ABSENT = Pattern.compile(
            "(last)?(error|fail|declin|reject|cancel|refunded|deleted|warning|problem).*|.*(errors?|refunded)"
                    + "|(next|prev).*|.*(cursor|pagetoken|continuationtoken)|(has|is)?(more|next|truncated)(pages?)?");
    private static final Pattern TRUE = Pattern.compile(
            "(is)?(ok|success(ful)?|succeeded|paid|approved|accepted|authori[sz]ed|confirmed|valid|verified|active"
                    + "|enabled|allowed|available|instock|reserved|sent|done|completed?|last)");
    private static final List<String> GOOD_OUTCOMES = List.of(
            "succeeded",
            "success",
            "successful",
            "ok",
            "created",
            "active",
            "open",
            "authorized",
            "authorised",
            "approved",
            "accepted",
            "confirmed",
            "completed",
            "paid");
    private static final Map<String, String> TEXTS = Map.of(
            "",
            "text",
            "status",
            "succeeded",
            "state",
            "succeeded",
            "currency",
            "USD",
            "currencycode",
            "USD",
            "country",
            "US",
            "countrycode",
            "US",
            "tokentype",
            "Bearer");

    private Words() {}

    /** Makes {@code order_id}, {@code order-id} and {@code orderId} one. */
    public static String plain(String name) {
        return name.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
    }

    /** The stem that a plural shares with its singular, as far as a simple rule tells: {@code charge}, {@code categor}. */
    public static String stem(String plural) {
        return plural.replaceFirst("(ies|(?<=ss|x|ch)es|s)$", "");
    }

    public static boolean isStatus(String field) {
        return field.equalsIgnoreCase("status") || field.equalsIgnoreCase("state");
    }

    /** Whether a value there would tell of a failure, or of a further page. */
    public static boolean isUsuallyAbsent(String field) {
        return ABSENT.matcher(plain(field)).matches();
    }

    static boolean isUsuallyTrue(String field) {
        return field.isEmpty() || TRUE.matcher(plain(field)).matches();
    }

    static boolean isExpiry(String field) {
        return plain(field).matches("expir.*|.*until");
    }

    static boolean isSetOnCreation(String field) {
        return plain(field).matches("(creat|updat|modif).*");
    }

    /** Lowest for the word that most plainly says that all went well. */
    static int rankAsOutcome(String word) {
        int rank = GOOD_OUTCOMES.indexOf(plain(word));
        return rank >= 0 ? rank : GOOD_OUTCOMES.size() + (isUsuallyAbsent(word) ? 1 : 0);
    }

    static String usualText(String field) {
        return TEXTS.getOrDefault(plain(field), field);
    }
}
