"""The classifier's endpoint on the loopback interface. It picks the first category and the top score."""

from mock_model import KEY, Http, MockModel


def answer_to(question):
    if question["type"] == "noul":
        return {"type": "noul", "noul": 0.75}
    criteria = question["criteria"]
    if question["type"] == "choice":
        names = list(criteria)
        best, answer = names[0], {"choice": names[0]}
    else:
        names = [str(score) for score in range(len(criteria))]
        best, answer = names[-1], {"score": len(names) - 1, "legend": dict(zip(names, criteria, strict=True))}
    probabilities = {name: int(name == best) for name in names}
    return {"type": question["type"], "confidence": 0.5, "probabilities": probabilities, **answer}


def answers(request):
    found = {name: answer_to(question) for name, question in request.body["questions"].items()}
    return Http(200, {"model": "jev-mock", "answers": found, "usage": {"input_tokens": 40, "output_tokens": 3}})


class MockClassifier(MockModel):
    """`env` points the configuration classifier_demo here."""

    def __init__(self):
        super().__init__()
        self.answer = answers
        self.url = self.url.removesuffix("/v1")
        self.env = {"CLASSIFIER_BASE_URL": self.url, "CLASSIFIER_API_KEY": KEY}

    def __exit__(self, *_):
        self.stop()
        if self.errors:
            raise self.errors[0]
