PAIRS = 50
SIZES = (40, 0, 40, 41)
WORDS = ("Not", "слово")
MOST_PAIRS = 10
