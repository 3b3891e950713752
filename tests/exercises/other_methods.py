"""Right answers that are unlike the solutions: plain loops, other containers, the other side of each tie."""

import math
from collections import Counter, defaultdict
from itertools import combinations

import numpy as np

from supplied.alignment import NULL


def mutual_information(table):
    total = table.sum()
    rows = table.sum(axis=1)
    columns = table.sum(axis=0)
    bits = 0
    for x in range(len(table)):
        for y in range(len(table)):
            if table[x, y]:
                bits += table[x, y] / total * math.log2(total * table[x, y] / (rows[x] * columns[y]))
    return bits


def class_table(table, classes):
    return np.array([[sum(table[x, y] for x in a for y in b) for b in classes] for a in classes])


def merge_loss(table, a, b):
    merged = table.copy()
    merged[a] += merged[b]
    merged[:, a] += merged[:, b]
    merged = np.delete(np.delete(merged, b, axis=0), b, axis=1)
    return mutual_information(table) - mutual_information(merged)


def greedy(table):
    classes = [(letter,) for letter in range(len(table))]
    merges = []
    while len(classes) > 1:
        counts = class_table(table, classes)
        losses = {pair: merge_loss(counts, *pair) for pair in combinations(range(len(classes)), 2)}
        a, b = min(reversed(losses), key=losses.get)
        merges.append((classes[b], classes[a]))
        classes = [c for k, c in enumerate(classes) if k not in (a, b)] + [classes[a] + classes[b]]
    return merges


def codewords(merges):
    paths = defaultdict(str)
    for first, second in merges:
        for letter in [*first, *second]:
            paths[letter] = str(int(letter in first)) + paths[letter]
    length = max(map(len, paths.values()))
    return {letter: path + "0" * (length - len(path)) for letter, path in paths.items()}


def perplexity(probabilities):
    return math.exp(-sum(map(math.log, probabilities)) / len(probabilities))


def entropy_gain(left, right):
    def cost(counts):
        return -np.nansum(counts * np.log2(counts / counts.sum()))  # numpy warns of the zeros

    return cost(left + right) - cost(left) - cost(right)


def best_bit_question(tables, codes, asked):
    best = None
    most = -1
    for i, j in enumerate(asked):
        if j < len(codes[0]):
            sides = np.zeros((2, len(codes)))
            for x, row in enumerate(tables[i]):
                sides[codes[x][j]] += row
            if entropy_gain(*sides) > most:
                best = [i, j]
                most = entropy_gain(*sides)
    return best


def smooth(counts, parent, discount):
    own = [(count - discount) / sum(counts) if count else 0 for count in counts]
    return [p + (1 - sum(own)) * q for p, q in zip(own, parent, strict=True)]


def gini_gain(left, right):
    def purity(counts):
        return sum(count * count for count in counts) / max(sum(counts), 1)

    return purity(left) + purity(right) - purity(left + right)


def chou_step(table, side):
    centroids = [table[members].sum(axis=0) / table[members].sum() for members in (side, ~side)]
    distances = [[math.dist(row / row.sum(), q) for q in centroids] for row in table]
    return [to_a <= to_other + 1e-12 for to_a, to_other in distances]


def aer(proposed, sure, possible):
    found, needed, allowed = (
        {(k, link) for k, links in enumerate(sets) for link in links} for sets in (proposed, sure, possible)
    )
    return (len(found - allowed) + len(needed - found)) / (len(found) + len(needed))


def pmi(pairs):
    with_e = Counter(e for english, _ in pairs for e in set(english))
    with_f = Counter(f for _, french in pairs for f in set(french))
    both = Counter((e, f) for english, french in pairs for e in set(english) for f in set(french))
    table = defaultdict(dict)
    for (e, f), count in both.items():
        table[e][f] = math.log(count / with_e[e]) - math.log(with_f[f] / len(pairs))
    return table


def posteriors(english, french, t, prior):
    gamma = np.zeros(prior.shape)
    for j, f in enumerate(french):
        for i, e in enumerate([*english, NULL]):
            gamma[i, j] = prior[i, j] * t[e][f]
        gamma[:, j] /= gamma[:, j].sum()
    return gamma


def expected_counts(pairs, gammas):
    counts = defaultdict(Counter)
    for (english, french), gamma in zip(pairs, gammas, strict=True):
        for j, f in enumerate(french):
            for i, e in enumerate([*english, NULL]):
                counts[e][f] += gamma[i, j]
    return counts


def m_step(counts, V, delta):
    totals = {e: sum(counts[e].values()) for e in counts}
    return {e: {f: (counts[e][f] + delta) / (totals[e] + V * delta) for f in counts[e]} for e in counts}


def distortion(buckets, d, p0):
    columns = [[d[b] for b in column] for column in buckets.T]
    return np.transpose([[(1 - p0) * weight / sum(column) for weight in column] + [p0] for column in columns])


def bucket_credit(gamma, prior, buckets, B):
    credit = np.zeros((2, B))
    for j in range(buckets.shape[1]):
        scale = gamma[:-1, j].sum() / prior[:-1, j].sum()
        for i in range(len(buckets)):
            credit[0, buckets[i, j]] += gamma[i, j]
            credit[1, buckets[i, j]] += scale * prior[i, j]
    return credit


def forward(w, jump, null):
    alpha = np.zeros(w.T.shape)
    alpha[0, 0] = 1
    for j in range(1, len(alpha)):
        for i in range(len(w)):
            arrivals = sum(alpha[j - 1, k] * jump[k, i] for k in range(len(w)))
            alpha[j, i] = w[i, j] * arrivals + null * alpha[j - 1, i]
    return alpha


def backward(w, jump, null):
    beta = np.zeros(w.T.shape)
    beta[-1] = jump[:, len(w)]
    for j in reversed(range(1, len(beta))):
        for i in range(len(w)):
            onwards = sum(jump[i, k] * w[k, j] * beta[j, k] for k in range(1, len(w)))
            beta[j - 1, i] = onwards + null * beta[j, i]
    return beta


def link_posteriors(alpha, beta, null):
    gamma = np.zeros(alpha.T.shape)
    for j in range(1, len(alpha)):
        total = alpha[j] @ beta[j]
        for i in range(1, len(gamma)):
            gamma[i, j] = (alpha[j, i] - null * alpha[j - 1, i]) * beta[j, i] / total
    return gamma


def viterbi(w, jump, null):
    best = {0: (1, ())}
    for j in range(1, w.shape[1]):
        ways = defaultdict(list)
        for k, (weight, path) in best.items():
            ways[k].append((weight * null, (*path, 0)))
            for i in range(1, len(w)):
                ways[i].append((weight * jump[k, i] * w[i, j], (*path, i)))
        best = {i: max(found) for i, found in ways.items()}
    return max((weight * jump[i, -1], path) for i, (weight, path) in best.items())[1]


def agreement(gamma, reverse, first_pass):
    power = 0.5 if first_pass else 1
    return [[(p * reverse[j, i]) ** power for j, p in enumerate(row)] for i, row in enumerate(gamma)]


def class_scores(W, examples):
    scores = np.zeros((len(examples), W.shape[1]))
    for n, features in enumerate(examples):
        for k in features:
            scores[n] += W[k]
    return scores


def log_softmax(scores):
    return [row - np.logaddexp.reduce(row) for row in scores]


def objective(log_p, labels):
    return -sum(row[label] for row, label in zip(log_p, labels, strict=True))


def gradient(log_p, examples, labels, K):
    slopes = np.zeros((K, log_p.shape[1]))
    for row, features, label in zip(np.exp(log_p), examples, labels, strict=True):
        for k in features:
            slopes[k] += row
            slopes[k, label] -= 1
    return slopes


def prior(W, sigma):
    return [sum((w / sigma) ** 2 for w in W.flat) / 2, (W / sigma / sigma).tolist()]


def bigram_features(name):
    inner = [f"BI-{name[k]}{name[k + 1]}" for k in range(len(name) - 1)]
    return (*inner, f"FIRST-{name[0]}", f"LAST-{name[-1]}")
