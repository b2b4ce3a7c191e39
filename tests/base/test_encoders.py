import json
import shutil

import numpy as np
import pytest

from veilcheck.base.encoders import DEFAULT, Encoder
from veilcheck.base.errors import InputError
from veilcheck.base.hub import model_folder

OPENING = "The harbour master counted the fishing boats as they came home before the storm broke. " * 8
ENDINGS = (
    "Quarterly revenue fell and the bank raised its interest rates on all new loans. " * 13,
    "Whisk the eggs with sugar, fold in the flour and bake the cake slowly. " * 13,
)


@pytest.fixture(scope="module")
def encoder():
    return Encoder()


@pytest.mark.slow
def test_texts_that_share_only_their_opening_differ_when_chunked(encoder):
    texts = [OPENING + ending for ending in ENDINGS]
    assert all(len(text.split()) >= 300 for text in texts)
    assert np.dot(*encoder.embed(texts, "truncated")) > 0.999
    assert np.dot(*encoder.embed(texts, "chunked")) < 0.7


def test_a_short_text_gets_the_librarys_own_vector(encoder):
    texts = ["a cat sat on the mat", "interest rates rose"]
    np.testing.assert_allclose(encoder.embed(texts), encoder._network.encode(texts), atol=1e-5)


def test_vectors_are_unit_and_independent_of_the_batch(encoder):
    texts = ["", "one", OPENING * 2, "one"]
    vectors = encoder.embed(texts)
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(vectors, [encoder.embed([text])[0] for text in texts], atol=1e-5)
    assert encoder.embed([]).shape == (0, 384)


@pytest.mark.parametrize("text", [OPENING * 5, "zorblatification " * 200, "漢字" * 200, "a-" * 400])
def test_pieces_hold_the_whole_text_and_fit_the_window(encoder, text):
    pieces = encoder._cut(text)
    assert "".join(pieces) == text
    assert max(map(len, encoder._network.tokenizer(pieces)["input_ids"])) <= 128


def test_a_folder_without_a_model_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=f"{tmp_path.name} as a sentence encoder"):
        Encoder(tmp_path).embed(["text"])


def test_an_encoder_that_lacks_a_layer_is_refused(tmp_path):
    folder = shutil.copytree(model_folder(DEFAULT), tmp_path / "encoder")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"num_hidden_layers": 13}))
    with pytest.raises(InputError, match="16 of its weights are missing"):
        Encoder(folder).embed(["text"])
