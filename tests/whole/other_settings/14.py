PAIRS = 60
SPOILED = 0.15
WORDS = ["слово"]
