"""Seeded changes to an input, aimed at what breaks parsers."""

import re

NUMBERS = [
    *("0", "-1", "00000000001", "19", "20", "255", "99999", "nan", "inf", "1e39", "1e999", "-0.0", "٣", "²", "９"),
    *(str(2**bits + step) for bits in (31, 32, 63, 64) for step in (-1, 0)),
    "9" * 40,
    "9" * 5000,  # more digits than `int` takes
]
ODDITIES = [
    *"\0\t\n\r\x1b\x7f\x85\xa0\u2028\u202e\ufeff\u0301\ud800\udfffİßﷺ🀄",
    *" ()[]{}\\\"'%#@:;,.-+/=",
    *("\\u0000", "\\ud800", "{0}", "%s", "../"),
]


def encoded(text):
    return text.encode("utf-8", "surrogatepass")


def decoded(data):
    """Lone surrogates come through, as they do from JSON."""
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return data.decode("utf-8", "replace")


def mutated(random, corpus, words, longest):
    """One of `corpus` with a few changes. `words` are the format's own."""
    data = random.choice(corpus)
    for _ in range(random.choice((1, 1, 1, 2, 3, 6))):
        start = random.randint(0, len(data))
        end = start + random.choice((0, 0, 1, 1, 2, 4, 8, 30))
        word = encoded(random.choice(random.choice((words, words, ODDITIES, NUMBERS))))
        match random.randrange(12):
            case 0:
                new = b""
            case 1:
                new = random.randbytes(random.randint(1, 3))
            case 2:
                other = random.choice(corpus)
                new, end = other[random.randint(0, len(other)) :], len(data)
            case 3:  # a long run finds deep recursion, and time that grows faster than the input
                piece = random.choice((data[start:end], word, word + data[start:end])) or word
                new = piece * (random.choice((30, 300, 3_000, longest)) // len(piece) + 1)
                new = new[: max(0, longest - len(data))]
            case 4 | 5 if numbers := list(re.finditer(rb"\d+", data[:20_000])):
                (start, end), new = random.choice(numbers).span(), encoded(random.choice(NUMBERS))
            case _:
                new = word
        data = (data[:start] + new + data[end:])[:longest]
    return data
