package dev.aftermath.redact;

import static dev.aftermath.redact.Secrets.MASK;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the values out of paths and queries, whether they stand alone or in a sentence. */
final class Urls {
    private static final Pattern USER_INFO = Pattern.compile("(?<=//)[^/?#\\s]*@");
    // It starts at a slash that begins a word or follows a host, or at a query. That spares application/json.
    private static final Pattern URL =
            Pattern.compile("(?:(?<![\\w*])/|(?=/)(?<=:\\d{1,5}|\\.[a-z]{2,24})/|\\?(?=\\w[^\\s=?]*+=))[^\\s\"<>]*+");
    private static final String CLOSING_PUNCTUATION = ".,;:')]";
    private static final Pattern AUTHORITY = Pattern.compile("//[^/?#;]*+");
    private static final Pattern PATH = Pattern.compile("[^?#]*+");
    private static final Pattern SEGMENT = Pattern.compile("[^/]++");
    // Java prints a socket address as host/127.0.0.1:80.
    private static final Pattern SOCKET_ADDRESS = Pattern.compile("/\\d{1,3}(\\.\\d{1,3}){3}:\\d{1,5}");
    private static final Pattern PARAMETER = Pattern.compile("(?<=[?&#])[^&#]++");
    private static final Pattern NAMED_VALUE = Pattern.compile("([^=]++)=([^=].*)?", Pattern.DOTALL);
    private static final Pattern SETTING = Pattern.compile("(?<![\\w.-])([\\w.-]++)=[^&;\\s\"']++");

    private Urls() {}

    /** Masks each URL and path in a text, and each {@code name=value} that is named like a credential. */
    static String inText(String text) {
        String anonymous = USER_INFO.matcher(text).replaceAll(MASK + "@");
        String masked = URL.matcher(anonymous).replaceAll(url -> Matcher.quoteReplacement(inSentence(url.group())));
        return SETTING.matcher(masked).replaceAll(setting -> Secrets.isSecret(setting.group(1)) ? "$1=" + MASK : "$0");
    }

    private static String inSentence(String word) {
        int end = word.length();
        while (CLOSING_PUNCTUATION.indexOf(word.charAt(end - 1)) >= 0) {
            end--;
        }
        String url = word.substring(0, end);
        if (SOCKET_ADDRESS.matcher(url).matches()) {
            return word;
        }
        String authority = prefix(AUTHORITY, url);
        return authority + pathAndQuery(url.substring(authority.length())) + word.substring(end);
    }

    static String pathAndQuery(String target) {
        String path = pathOf(target);
        return SEGMENT.matcher(path).replaceAll(segment -> isShown(segment.group()) ? "$0" : MASK)
                + query(target.substring(path.length()));
    }

    private static boolean isShown(String segment) {
        return Segments.isWord(segment) || OwnIds.contains(segment);
    }

    /** The template, with Aftermath's own ids filled in, and then the query. */
    static String byTemplate(String template, String target) {
        String path = pathOf(target);
        String[] shown = template.split("/", -1);
        String[] actual = path.split("/", -1);
        for (int i = 0; shown.length == actual.length && i < shown.length; i++) {
            if (OwnIds.contains(actual[i])) {
                shown[i] = actual[i];
            }
        }
        return String.join("/", shown) + query(target.substring(path.length()));
    }

    /** Takes a query or a fragment, with the character that begins it. */
    private static String query(String query) {
        return PARAMETER.matcher(query).replaceAll(parameter -> Matcher.quoteReplacement(parameter(parameter.group())));
    }

    /** A parameter with no name is all value, and so is Base64 that ends in its padding. */
    private static String parameter(String parameter) {
        Matcher named = NAMED_VALUE.matcher(parameter);
        if (!named.matches() || Segments.isCredential(named.group(1).replaceAll("[\\[\\]]", "."), "")) {
            return OwnIds.contains(parameter) ? parameter : MASK;
        }
        String value = named.group(2);
        if (value == null) {
            return Segments.isWord(named.group(1)) ? parameter : MASK;
        }
        return OwnIds.contains(value) ? parameter : named.group(1) + "=" + MASK;
    }

    private static String pathOf(String target) {
        return prefix(PATH, target);
    }

    private static String prefix(Pattern pattern, String text) {
        Matcher start = pattern.matcher(text);
        return start.lookingAt() ? start.group() : "";
    }
}
