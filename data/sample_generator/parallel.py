"""English-French sentence pairs, generated together with their links.

They have what makes alignment hard: rare words, reordering, words with no translation, loose idioms.
"""

from random import Random
from typing import NamedTuple

from data.sample_generator.choose import expand, one_of

# A token is `english/french`, with `_` between words; either side may be empty. Words on the two sides
# of a token are linked: surely if there is one of each, else possibly. A token that starts with `<`
# changes places in French with the token after it.
GRAMMAR = {
    "SENTENCE": """CLAUSE ./. | OPENING ,/, CLAUSE ./. | CLAUSE JOIN CLAUSE ./.
        | PERSON SAYS THAT CLAUSE ./. | why/pourquoi does/ PERSON INFINITIVE THING ?/?
        | mr./monsieur /le speaker/président ,/, CLAUSE ./. | hear_,_hear/bravo !/!""",
    "CLAUSE": """PERSON VERB THING | PERSON VERB THING ADJUNCT | we/nous MODAL INFINITIVE THING
        | PERSON /ne does/ <not/pas NEGATED THING | THING is/est very/très MASCULINE_QUALITY
        | PERSON <ADVERB VERB THING | PERSON VERB THING of/de THING""",
    "THAT": "that/que | /que",
    "PERSON": "the/le AGENT | he/il | she/elle | this/ce AGENT | the/le <MASCULINE_QUALITY AGENT",
    "THING": """the/le MASCULINE | the/la FEMININE | a/un <MASCULINE_QUALITY MASCULINE
        | a/une <FEMININE_QUALITY FEMININE | /les PLURAL | this/cette FEMININE | our/notre MASCULINE
        | NUMBER PLURAL""",
    "ADJUNCT": "in/dans THING | for/pour THING | with/avec THING | in/en YEAR | without/sans THING",
    "OPENING": one_of(
        "today/aujourd'hui however/cependant of_course/bien_sûr yesterday/hier finally/enfin now/maintenant "
        "in_my_view/à_mon_avis unfortunately/malheureusement"
    ),
    "JOIN": one_of("and/et but/mais because/car if/si when/quand"),
    "SAYS": one_of("says/dit knows/sait believes/croit thinks/pense hopes/espère"),
    "MODAL": one_of("must/devons can/pouvons will/allons want_to/voulons"),
    "<ADVERB": one_of("<often/souvent <always/toujours <also/aussi <rarely/rarement"),
    "YEAR": one_of(" ".join(f"{year}/{year}" for year in range(1999, 1970, -1))),
    "NUMBER": one_of("two/deux three/trois many/beaucoup_de several/plusieurs ten/dix 25/25 300/300"),
    "AGENT": one_of(
        """government/gouvernement minister/ministre member/député committee/comité senator/sénateur
        party/parti leader/chef council/conseil judge/juge mayor/maire farmer/fermier witness/témoin
        teacher/professeur worker/travailleur fisherman/pêcheur doctor/médecin"""
    ),
    "MASCULINE": one_of(
        """bill/projet_de_loi budget/budget report/rapport country/pays problem/problème program/programme
        debate/débat work/travail plan/plan system/système right/droit market/marché treaty/traité vote/vote
        service/service speech/discours price/prix trade/commerce deficit/déficit contract/contrat
        bridge/pont wheat/blé river/fleuve result/résultat choice/choix book/livre need/besoin
        railway/chemin_de_fer salary/salaire harbour/port document/document network/réseau fund/fonds"""
    ),
    "FEMININE": one_of(
        """question/question house/chambre law/loi motion/motion policy/politique answer/réponse
        province/province health/santé decision/décision tax/taxe city/ville family/famille peace/paix
        letter/lettre reform/réforme road/route debt/dette research/recherche safety/sécurité
        language/langue forest/forêt farm/ferme promise/promesse truth/vérité border/frontière
        crisis/crise meeting/réunion solution/solution request/demande factory/usine land/terre"""
    ),
    "PLURAL": one_of(
        """people/gens jobs/emplois children/enfants taxes/impôts women/femmes schools/écoles rules/règles
        changes/changements hospitals/hôpitaux resources/ressources students/étudiants facts/faits"""
    ),
}
QUALITIES = """important/important/importante federal/fédéral/fédérale difficult/difficile/difficile
    national/national/nationale fair/juste/juste public/public/publique clear/clair/claire
    serious/sérieux/sérieuse liberal/libéral/libérale strong/fort/forte useful/utile/utile
    social/social/sociale simple/simple/simple dangerous/dangereux/dangereuse recent/récent/récente
    weak/faible/faible costly/coûteux/coûteuse modern/moderne/moderne green/vert/verte"""
VERBS = """support/appuie/appuyer present/présente/présenter examine/examine/examiner want/veut/vouloir
    reject/rejette/rejeter protect/protège/protéger change/modifie/modifier accept/accepte/accepter
    defend/défend/défendre understand/comprend/comprendre explain/explique/expliquer read/lit/lire
    forget/oublie/oublier improve/améliore/améliorer reduce/réduit/réduire propose/propose/proposer
    fund/finance/financer ignore/ignore/ignorer see/voit/voir find/trouve/trouver sell/vend/vendre"""


def _forms(entries: str, template: str) -> str:
    return "|".join(template.format(*entry.split("/")) for entry in entries.split())


GRAMMAR |= {
    "MASCULINE_QUALITY": _forms(QUALITIES, "{0}/{1}"),
    "<MASCULINE_QUALITY": _forms(QUALITIES, "<{0}/{1}"),
    "<FEMININE_QUALITY": _forms(QUALITIES, "<{0}/{2}"),
    "VERB": _forms(VERBS, "{0}s/{1}"),
    "NEGATED": _forms(VERBS, "{0}/{1}"),
    "INFINITIVE": _forms(VERBS, "{0}/{2}"),
}


class Pair(NamedTuple):
    english: list[str]
    french: list[str]
    links: list[tuple[int, int, str]]  # 1-based English and French positions, and S or P


def sentence_pair(random: Random) -> Pair:
    tokens = expand(random, GRAMMAR, "SENTENCE")
    french_order = list(range(len(tokens)))
    for place, token in enumerate(tokens):
        if token.startswith("<"):
            french_order[place : place + 2] = place + 1, place
    sides = [[side.replace("_", " ").split() for side in token.lstrip("<").split("/")] for token in tokens]
    english = [(word, place) for place, (words, _) in enumerate(sides) for word in words]
    french = [(word, place) for place in french_order for word in sides[place][1]]
    links = [
        (i, j, "S" if all(len(side) == 1 for side in sides[place]) else "P")
        for i, (_, place) in enumerate(english, 1)
        for j, (_, other) in enumerate(french, 1)
        if place == other
    ]
    return Pair([word for word, _ in english], [word for word, _ in french], links)
