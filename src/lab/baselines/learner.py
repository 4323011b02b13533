"""The baselines that need scikit-learn or gensim, as a service for learner.ts.

Each line of input is {"examples": [...], "question": ...}, and is answered by one line of JSON.
"""

import json
import sys
from collections.abc import Callable
from typing import TypedDict

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import MultiLabelBinarizer, normalize
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeRegressor

# A model is trained on at most this many of the latest messages.
MAX_TRAINING_MESSAGES = 2000
VECTOR_SIZE = 200
# Word vectors are trained on at most this many leading words of each message.
MAX_EMBEDDED_WORDS = 300

type Scorer = Callable[[str], np.ndarray]


class Message(TypedDict):
    text: str
    people: list[str]


class Candidates(TypedDict):
    signals: list[list[float]]
    right: list[bool]


class RetrainSchedule:
    """Signals retraining when the example count has grown by the factor `growth` since the last training."""

    def __init__(self, growth: float) -> None:
        self.growth = growth
        self.trained_count = 0

    def is_due(self, count: int) -> bool:
        if count <= self.trained_count * self.growth:
            return False
        self.trained_count = count
        return True


def fit_linear_models(model: LinearSVC | LogisticRegression, features: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Returns one row of weights per column of `labels`, with the intercept last."""
    weights = np.zeros((labels.shape[1], features.shape[1] + 1))
    for row, column in zip(weights, labels.T, strict=True):
        if column.all():
            row[-1] = 1
        else:
            model.fit(features, column)
            row[:-1], row[-1] = model.coef_[0], model.intercept_[0]
    return weights


def train_svm(texts: list[str], labels: np.ndarray) -> Scorer:
    # The extra empty token prevents an empty vocabulary when no message has text.
    tfidf = TfidfVectorizer(analyzer=lambda text: [*text.split(), ""], sublinear_tf=True)
    weights = fit_linear_models(LinearSVC(random_state=0), tfidf.fit_transform(texts), labels).T.copy()
    return lambda text: np.exp((tfidf.transform([text]) @ weights[:-1])[0] + weights[-1])


class WordVectors:
    """Embeds a text as the mean of its word vectors. They are retrained whenever the message count has doubled."""

    def __init__(self) -> None:
        self.schedule = RetrainSchedule(2)

    def update(self, messages: list[Message]) -> None:
        from gensim.models import Word2Vec

        if self.schedule.is_due(len(messages)):
            texts = [
                [*message["text"].split()[:MAX_EMBEDDED_WORDS], ""] for message in messages[-MAX_TRAINING_MESSAGES:]
            ]
            self.vectors = Word2Vec(texts, vector_size=VECTOR_SIZE, min_count=1, workers=1, seed=0).wv

    def embed_text(self, text: str) -> np.ndarray:
        word_indexes = self.vectors.key_to_index
        rows = [word_indexes[word] for word in [*text.split(), ""] if word in word_indexes]
        return self.vectors.vectors[rows].mean(axis=0)

    def fit_embedding(self, texts: list[str]) -> tuple[np.ndarray, Callable[[str], np.ndarray]]:
        """Vectors trained on little text are nearly collinear, so they are centred and normalised to unit length."""
        means = np.array([self.embed_text(text) for text in texts])
        centre = means.mean(axis=0)
        return normalize(means - centre), lambda text: normalize([self.embed_text(text) - centre]).astype(np.float32)

    def train_logistic(self, texts: list[str], labels: np.ndarray) -> Scorer:
        features, embed = self.fit_embedding(texts)
        weights = fit_linear_models(
            LogisticRegression(C=10, solver="liblinear", dual=True, tol=0.1, random_state=0), features, labels
        )
        return lambda text: 1 / (1 + np.exp(-(weights[:, :-1] @ embed(text)[0] + weights[:, -1])))

    def train_trees(self, texts: list[str], labels: np.ndarray) -> Scorer:
        """With 0/1 labels, a regression tree's splits equal Gini splits, and its leaf values are probabilities."""
        features, embed = self.fit_embedding(texts)
        settings = {"min_samples_leaf": 5, "max_features": "sqrt", "random_state": 0}
        trees = [DecisionTreeRegressor(**settings).fit(features, column) for column in labels.T]

        def score_text(text: str) -> np.ndarray:
            vector = embed(text)
            return np.array([tree.tree_.predict(vector).item() for tree in trees])

        return score_text


class OneVersusAll:
    """One binary classifier per recipient, retrained when the sent message count has grown by 10%."""

    def __init__(self, name: str) -> None:
        self.messages: list[Message] = []
        self.sent: list[Message] = []
        self.schedule = RetrainSchedule(1.1)
        self.words = WordVectors()
        self.name = name

    def add(self, message: Message) -> None:
        self.messages.append(message)
        if message["people"]:
            self.sent.append(message)

    def train(self) -> None:
        latest = self.sent[-MAX_TRAINING_MESSAGES:]
        binarizer = MultiLabelBinarizer()
        labels = binarizer.fit_transform([message["people"] for message in latest])
        self.people = binarizer.classes_
        # Recipients with identical label columns share one classifier.
        labels, self.classifier_indexes = np.unique(labels, axis=1, return_inverse=True)
        if self.name != "svm":
            self.words.update(self.messages)
        trainers = {
            "svm": train_svm,
            "word2vec-logistic": self.words.train_logistic,
            "word2vec-tree": self.words.train_trees,
        }
        self.score = trainers[self.name]([message["text"] for message in latest], labels)

    def predict_scores(self, text: str) -> dict[str, float]:
        if not self.sent:
            return {}
        if self.schedule.is_due(len(self.sent)):
            self.train()
        scores = self.score(text)[self.classifier_indexes.ravel()]
        if self.name == "svm":
            scores /= scores.sum()
        return dict(zip(self.people, scores.tolist(), strict=True))


class Signals:
    """One logistic regression over all candidates, retrained when the example count has grown by 10%."""

    def __init__(self) -> None:
        self.examples: list[Candidates] = []
        self.schedule = RetrainSchedule(1.1)
        self.weights: np.ndarray | None = None

    def add(self, example: Candidates) -> None:
        self.examples.append(example)

    def predict_scores(self, signals: list[list[float]]) -> list[float]:
        if self.schedule.is_due(len(self.examples)):
            rows = [row for example in self.examples[-MAX_TRAINING_MESSAGES:] for row in example["signals"]]
            labels = [label for example in self.examples[-MAX_TRAINING_MESSAGES:] for label in example["right"]]
            if len(set(labels)) == 2:
                self.weights = LogisticRegression().fit(rows, labels).coef_[0]
        return [sum(row) if self.weights is None else float(self.weights @ row) for row in signals]


def serve_requests(name: str) -> None:
    model = Signals() if name == "signals" else OneVersusAll(name)
    for line in sys.stdin.buffer:
        request = json.loads(line)
        for example in request["examples"]:
            model.add(example)
        print(json.dumps(model.predict_scores(request["question"])), flush=True)


if __name__ == "__main__":
    serve_requests(sys.argv[1])
