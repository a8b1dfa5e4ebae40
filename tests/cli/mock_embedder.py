"""An embeddings endpoint on the loopback interface, in the shapes of OpenAI, Ollama and Gemini."""

import json
import re

from mock_model import KEY, Http, MockModel

# One dimension for each; the last is for a text about none of them.
TOPICS = [{"car", "automobile"}, {"doctor", "physician"}, {"dog", "puppy"}]
DIMENSIONS = len(TOPICS) + 1


def vector_of(text, dimensions=DIMENSIONS):
    words = set(re.findall(r"\w+", text.lower()))
    vector = [float(bool(words & topic)) for topic in TOPICS]
    return [*vector, float(not any(vector))] + [0.0] * (dimensions - DIMENSIONS)


def texts_in(request):
    if "requests" in request.body:
        return [item["content"]["parts"][0]["text"] for item in request.body["requests"]]
    return request.body["input"]


class MockEmbedder(MockModel):
    """Texts about one topic get one vector. A text of over `longest` characters fails its whole request."""

    def __init__(self, reme):
        super().__init__()
        self.reme, self.longest, self.answer = reme, 1 << 30, self.embed

    def configure(self, store=None, **model):
        """Writes the user's configuration, with these keys added to the store's and the model's."""
        address = self.url.removesuffix("/v1") if model.get("backend") == "ollama" else self.url
        model = {"model": "mock-embedder", "credential": {"base_url": address, "api_key": KEY}, **model}
        components = {
            "as_embedding": {"default": model},
            "embedding_store": {"default": {"retry_delay": 0, **(store or {})}},
            "file_store": {"default": {"embedding_store": "default"}},
        }
        self.reme.write(self.reme.home / ".config/reme/config.yaml", json.dumps({"components": components}))

    def embed(self, request):
        texts = texts_in(request)
        if max(map(len, texts)) > self.longest:
            return Http(400, {"error": {"message": "the input exceeds the maximum context length"}})
        if request.path.endswith(":batchEmbedContents"):
            size = request.body["requests"][0].get("outputDimensionality", DIMENSIONS)
            return Http(200, {"embeddings": [{"values": vector_of(text, size)} for text in texts]})
        vectors = [vector_of(text, request.body.get("dimensions", DIMENSIONS)) for text in texts]
        if request.path == "/api/embed":
            return Http(200, {"embeddings": vectors})
        # Backwards, since only `index` says which text a vector belongs to.
        return Http(200, {"data": [{"index": i, "embedding": vector} for i, vector in enumerate(vectors)][::-1]})

    def take_batches(self):
        """The texts of each request since the last call."""
        requests, self.requests = self.requests, []
        return [texts_in(request) for request in requests]

    def take_texts(self):
        return [text for batch in self.take_batches() for text in batch]
