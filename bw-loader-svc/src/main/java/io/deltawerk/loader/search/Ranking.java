package io.deltawerk.loader.search;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** How well a name and a text match what was typed. Every typed word must match, if only with a slip or two. */
final class Ranking {
    /** SAP begins its names with a digit, as in 0CUSTOMER. */
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\b\\d)(?=\\p{L})");

    private static final int CHARACTERS_PER_SLIP = 4;

    private final String typed;
    private final List<String> words;
    private final Map<List<String>, Boolean> slips = new HashMap<>();

    Ranking(String text) {
        typed = text.strip().toLowerCase(Locale.ROOT);
        words = wordsOf(typed);
    }

    /** 0 for no match. A field goes by its own name, and its object's only helps. */
    int score(String name, String text) {
        String whole = name.toLowerCase(Locale.ROOT);
        String own = whole.substring(whole.indexOf('.') + 1);
        if (words.isEmpty() || whole.equals(typed) || own.equals(typed)) {
            return typed.isEmpty() || !words.isEmpty() ? 1_000 : 0;
        }
        List<String> ofName = wordsOf(own);
        List<String> ofText = wordsOf(text.toLowerCase(Locale.ROOT));
        List<String> ofOwner = wordsOf(whole.substring(0, whole.length() - own.length()));
        int score = 0;
        for (String word : words) {
            int best = Math.max(3 * match(word, ofName), 2 * match(word, ofText));
            if (best == 0 && match(word, ofOwner) == 0) {
                return 0;
            }
            score += best;
        }
        return score;
    }

    private int match(String word, List<String> candidates) {
        int best = 0;
        for (String candidate : candidates) {
            best = Math.max(
                    best,
                    candidate.equals(word)
                            ? 8
                            : candidate.startsWith(word)
                                    ? 6
                                    : word.length() > 2 && candidate.contains(word)
                                            ? 4
                                            : isSlip(word, candidate) ? 2 : 0);
        }
        return best;
    }

    /** Two letters that have changed places are one slip, and a plural is none. */
    private boolean isSlip(String word, String candidate) {
        int allowed = Math.min(2, word.length() / CHARACTERS_PER_SLIP);
        return allowed > 0
                && slips.computeIfAbsent(
                        List.of(word, candidate),
                        unused -> Stream.of(candidate, candidate.replaceFirst("s$", ""))
                                .anyMatch(form -> new DamerauLevenshteinDistance(allowed).apply(word, form) >= 0));
    }

    private static List<String> wordsOf(String text) {
        return BETWEEN_WORDS.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
    }
}
