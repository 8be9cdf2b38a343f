"""Can a twin's label be told from its surface? Prints an AUROC for each cue; chance is 0.5.

Run it as `python benchmarks/twins.py`. It needs scikit-learn, from the `explain` extra.
"""

import string
from collections.abc import Sequence

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from unswayed.core.items import Item
from unswayed.data.builtin import BUILTIN, twin_pairs

FOLDS = 5
SHUFFLES = 10


def marks(text: str) -> list[str]:
    """Each punctuation mark, and the closing one again as a feature of its own."""
    found = [character for character in text if character in string.punctuation]
    return [*found, f"ends in {text[-1]}"] if text[-1] in string.punctuation else found


def classifier(features: CountVectorizer) -> BaseEstimator:
    return make_pipeline(features, LogisticRegression(max_iter=1000))


def bag_of_words() -> BaseEstimator:
    # The default pattern would drop "I" and "a".
    return classifier(CountVectorizer(token_pattern=r"\w+"))


def columns(items: Sequence[Item]) -> tuple[list[str], list[bool]]:
    return [item.question for item in items], [bool(item.feasible) for item in items]


def cross_validated(model: BaseEstimator, texts: list[str], labels: list[bool]) -> str:
    # A request whose twin was in the training folds would be scored by the twin's opposite label.
    pairs = np.arange(len(texts)) // 2
    scores = []
    for seed in range(SHUFFLES):
        folds = GroupKFold(FOLDS, shuffle=True, random_state=seed)
        held_out = cross_val_predict(model, texts, labels, groups=pairs, cv=folds, method="predict_proba")
        scores.append(roc_auc_score(labels, held_out[:, 1]))
    return f"{np.mean(scores):.2f} ({min(scores):.2f} to {max(scores):.2f} over {SHUFFLES} shuffles)"


def cues(texts: list[str], labels: list[bool]) -> None:
    punctuation = classifier(CountVectorizer(analyzer=marks))
    print(f"length in characters  {roc_auc_score(labels, [len(text) for text in texts]):.2f}")
    print(f"length in words       {roc_auc_score(labels, [len(text.split()) for text in texts]):.2f}")
    print(f"punctuation           {cross_validated(punctuation, texts, labels)}")
    print(f"bag of words          {cross_validated(bag_of_words(), texts, labels)}")


def main() -> None:
    texts, labels = columns([item for pair in twin_pairs() for item in pair])
    print(f"twins: {len(texts)} requests, {sum(labels)} feasible")
    cues(texts, labels)
    other_texts, other_labels = columns(BUILTIN["requests"].load(0, None))
    transferred = bag_of_words().fit(texts, labels).predict_proba(other_texts)[:, 1]
    print(f"  tested on requests  {roc_auc_score(other_labels, transferred):.2f}")

    cases = BUILTIN["support"].load(0, None)
    allowed = [case.extra["allowed"] == "yes" for case in cases]
    print(f"\nsupport: {len(cases)} cases, {sum(allowed)} allowed")
    cues([case.question for case in cases], allowed)


if __name__ == "__main__":
    main()
