"""English-like prose, for the letter texts and the novels."""

import re
from random import Random

from data.sample_generator.choose import expand, one_of

GRAMMAR = {
    "SENTENCE": """CLAUSE . | CLAUSE , JOIN CLAUSE . | WHEN , CLAUSE . | SUBJECT THOUGHT that CLAUSE .
        | “ CLAUSE , ” SAID NAME . | MODAL PRONOUN DO THING ? | there was a QUALITY OBJECT WHERE .
        | “ how QUALITY it is ! ” SAID NAME .""",
    "CLAUSE": """SUBJECT DID THING | SUBJECT WENT WHERE | SUBJECT was DEGREE MOOD | SUBJECT MODAL DO THING
        | SUBJECT DID THING WHERE | SUBJECT WENT MANNER WHERE | SUBJECT had not DONE THING
        | SUBJECT WANTED to DO THING WHEN | THING was QUALITY | SUBJECT was DOING WHERE""",
    "SUBJECT": "PRONOUN | NAME | DETERMINER PERSON | DETERMINER MOOD PERSON",
    "THING": """DETERMINER OBJECT | DETERMINER QUALITY OBJECT | the OBJECT of DETERMINER PERSON | it
        | NUMBER OBJECTS | NAME 's OBJECT""",
    "WHERE": "PREPOSITION the PLACE | PREPOSITION DETERMINER QUALITY PLACE | with DETERMINER PERSON",
    "WHEN": "that TIME | on DAY | before the TIME | after NUMBER days | every TIME",
    "NAME": "FIRST | TITLE SURNAME",
    "TITLE": one_of("Mr. Mrs. Miss Captain Doctor"),
    "FIRST": one_of("Hazel Jasper Beatrix Quentin Mabel Felix Lydia Rupert Zoe Edwin Clara Joseph"),
    "SURNAME": one_of("Thornby Wexford Pickering Ashgrove Quill Marlowe Fitzwarren Oakley Drummond Vance"),
    "PRONOUN": one_of("she he they I we you"),
    "DETERMINER": one_of("the her his their my this that our your every another"),
    "JOIN": one_of("and but for because while though when until since unless"),
    "PREPOSITION": one_of("to in into from through towards across behind near beyond past under"),
    "MODAL": one_of("would could must might should will can shall may"),
    "DEGREE": one_of("very quite so rather not too extremely never always almost"),
    "NUMBER": one_of("two three some many four six several five twelve twenty sixty"),
    "DAY": one_of("Sunday Monday Friday Saturday Tuesday Thursday Wednesday"),
    "TIME": one_of("morning evening night day winter summer afternoon spring autumn week month year"),
    "SAID": one_of("said cried replied answered whispered added exclaimed observed murmured continued"),
    "THOUGHT": one_of("thought knew felt believed hoped feared supposed declared heard imagined judged"),
    "WANTED": one_of("wished tried meant began promised refused expected decided offered longed"),
    "PERSON": one_of(
        """father mother friend sister brother aunt uncle daughter son cousin neighbour servant stranger child
        wife husband lady gentleman farmer lawyer teacher sailor judge squire widow clerk baker nurse keeper
        visitor nephew niece soldier merchant traveller companion guardian miller painter gardener"""
    ),
    "OBJECT": one_of(
        """letter door book hand window money box question story picture table key basket horse candle coat
        answer secret journey paper chair fire ring watch carriage promise fortune message parcel bottle
        purse gate lamp map song knife mirror puzzle prize jacket quarrel dinner kettle bridle blanket
        portrait bundle reason plan name voice habit garden mistake lesson gift bonnet ladder jug quilt"""
    ),
    "OBJECTS": one_of(
        """letters books pounds things words questions horses boxes flowers papers shillings pictures eggs
        apples candles chairs keys stories gloves ribbons pages jewels baskets songs"""
    ),
    "PLACE": one_of(
        """house room village road town church kitchen field river hall wood library street school market
        hill bridge cottage harbour orchard square valley meadow station parlour mill lane yard inn shop
        stable forest tower cellar chapel marsh quay maze office theatre"""
    ),
    "QUALITY": one_of(
        """little great good long small dark strange new large quiet heavy narrow white beautiful plain
        black bright cold warm green broken wide curious pleasant simple dusty handsome common distant
        yellow famous frozen rough sweet dreadful precious modest crooked splendid hidden"""
    ),
    "MOOD": one_of(
        """young poor happy kind tired proud silent glad sorry pale cheerful gentle busy foolish jealous
        clever patient lazy nervous grateful hungry wise bold restless lonely thoughtful amazed vexed"""
    ),
    "MANNER": one_of(
        """slowly quickly again quietly alone back away softly eagerly suddenly gravely hastily together
        carefully boldly sadly gaily wearily"""
    ),
    "DID": one_of(
        """took saw found had opened left brought made kept gave held remembered wanted lost read carried
        closed bought noticed examined admired sold followed watched mended dropped forgot seized fixed
        borrowed described received touched studied painted hid lifted enjoyed required questioned"""
    ),
    "DO": one_of(
        """see take find have open leave bring make keep give hold remember read carry buy explain sell
        follow forget understand accept mend borrow describe choose finish examine enjoy fix show"""
    ),
    "DONE": one_of("seen taken found opened given forgotten written chosen known finished shown expected"),
    "WENT": one_of(
        """went came walked looked turned ran returned hurried rode moved passed wandered stepped drove
        climbed crept gazed jumped marched travelled"""
    ),
    "DOING": one_of("sitting standing waiting walking looking working reading singing writing sleeping"),
}


def prose(random: Random, characters: int) -> str:
    """Paragraphs, one a line, until there are at least this many characters."""
    text = ""
    while len(text) < characters:
        text += " ".join(_sentence(random) for _ in range(random.randint(2, 6))) + "\n"
    return text


def letters(random: Random, characters: int) -> str:
    return re.sub("[^a-z]+", " ", prose(random, 2 * characters).lower()).strip()[:characters]


def _sentence(random: Random) -> str:
    text = " ".join(expand(random, GRAMMAR, "SENTENCE"))
    text = re.sub(" (?=[.,?!”'])|(?<=“) ", "", text)
    text = re.sub(r"\b(they|we|you) was", r"\1 were", text)
    return re.sub("[A-Za-z]", lambda first: first[0].upper(), text, count=1)
