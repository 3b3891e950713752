"""What a piece of raw text is, and whether a text needs cutting into pieces at all.

A piece is a word, a sign, a placeholder, a tag, or one character of a script that is written without spaces.
"""

from collections.abc import Iterable

import numpy as np
import regex

# Unicode's line-breaking classes name the scripts in which a line may end between any two characters.
UNSPACED = r"[[\p{lb=ID}\p{lb=CJ}\p{lb=NS}\p{lb=SA}]&&\p{L}--\p{Latin}]"
LETTER = rf"[[\p{{L}}\p{{N}}]--{UNSPACED}]"
LETTERS = rf"{LETTER}[[{LETTER}\p{{M}}\p{{Cf}}]--\u200b]*+"
ENGLISH_ENDING = rf"['’](?i:s|t|d|m|ll|re|ve)(?!{LETTER})"
PLACEHOLDER = r"""
      (?<! (?<![%\w]) \d+ ) %                                           # but not the sign of 10%
        (?: (?! 1(?![\d.$]) ) (?: \d+\$ | \(\w+\) )? [-+\#']? [\d*]* (?: \.[\d*]+ )?
            (?: (?: hh? | ll? | [jztL] )? [diouxX] | (?! L\d ) [a-zA-Z@] )     # %s, %2$s, %(name)s, %.2f
          | L? \d (?!\d) )                                              # %1
    | [$%]? \{ (?: \{ [\w.]+ \} | [a-zA-Z\d_.]* (?: [:!,] [^{}\s]+ )? ) \}     # {0}, {name}, {{name}}
"""
# No piece holds a space, so `<a href="x">` is two: the tag's name, and its attribute.
TAG = r"""
      </? [\p{L}\d] [\w:.-]* /?> | < [a-zA-Z] [\w:-]* (?!\S)
    | (?<!\S) (?: [\w:-]+ = (?: "[^"\s]*" | '[^'\s]*' ) )? /?> (?<= \S> )
"""
PIECE = regex.compile(
    rf"""
      {PLACEHOLDER} | {TAG} | %%
    | {LETTERS} (?: (?: [-‐‑·׳״_] | &(?!\w+;) | (?<=\d)[.,:](?=\d) ) {LETTERS} )*+    # well-known, 3.14
        (?: (?!{ENGLISH_ENDING}) ['’] (?={LETTER}) )?                   # l' of l'eau
    | (?<=\w) {ENGLISH_ENDING}                                          # 's of it's
    | \p{{Katakana}} [\p{{Katakana}}ーｰﾞﾟ\p{{M}}]*+                       # a loan word
    | \p{{Logical_Order_Exception}}? (?={UNSPACED}) \X [ะาๅະາ\p{{M}}]*+       # with the vowels beside it
    | \.++ | -++
    | (?![\s\p{{Cf}}]) \X                                               # a sign, or an emoji with its parts
    """,
    regex.VERBOSE | regex.V1,
)

MARK = r"""[[\p{Term}\p{Ps}\p{Pe}\p{Pi}\p{Pf}"…¿¡\p{Emoji_Presentation}]--’]"""
LONE_MARK = regex.compile(rf"\W*{MARK}\W*|&\w+;", regex.V1)
ATTACHED_MARK = regex.compile(rf"^{MARK}+\w|\w\s?{MARK}+$(?<!&\w+;)|\w[\s--\x20]\w", regex.V1)
UNSPACED_RUN = regex.compile(rf"(?:{UNSPACED}\p{{M}}*)+", regex.V1)
CHARACTER = regex.compile(UNSPACED, regex.V1)
FIRST_UNSPACED = "\u0e00"
LONGEST_SEGMENTED = 12  # code points; more than this without a space is no single word
ODDS = 4  # tokenised text has "Mr." and words of several characters, so it needs no unanimous vote


def pieces_of(text: str) -> list[str]:
    return PIECE.findall(text)


def piece_offsets(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in PIECE.finditer(text)]


def could_be_one_word(token: str) -> bool:
    return len(token) <= LONGEST_SEGMENTED and UNSPACED_RUN.fullmatch(token) is not None


def touching_characters(words: list[str], counts: np.ndarray) -> int:
    """How often a character of an unspaced script follows another in the same token."""
    sizes = (
        0 if word.isascii() or max(word) < FIRST_UNSPACED else len(CHARACTER.findall(word)) for word in words
    )
    return int(counts @ np.maximum(np.fromiter(sizes, np.int64) - 1, 0))


def is_raw(
    words: list[str], counts: np.ndarray, touching: int, sentences: Iterable[tuple[np.ndarray, np.ndarray]]
) -> bool:
    """Whether this side of a corpus has yet to be tokenised. `sentences` are blocks of (ids, starts).

    For raw text speak marks attached to words, and characters of unspaced scripts that touch. For tokenised
    text speak marks that stand alone, and spaces between such characters.
    """
    signs = [w for w, word in enumerate(words) if not word.isalnum()]
    attached = sum(counts[w] for w in signs if ATTACHED_MARK.search(words[w]))
    alone = sum(counts[w] for w in signs if LONE_MARK.fullmatch(words[w]))
    if touching:
        is_word = np.array([could_be_one_word(word) for word in words])
        for ids, starts in sentences:
            follows_a_word = np.append(False, is_word[ids])
            follows_a_word[starts] = False
            alone += np.count_nonzero(follows_a_word[:-1] & is_word[ids])
    return bool(ODDS * attached + touching / ODDS > alone)
