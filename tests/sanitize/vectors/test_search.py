import numpy as np
import pytest
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_info

from support.vectors import SENTENCE, toy_vectors
from veilcheck import Sanitizer, Streams
from veilcheck.sanitize.settings import VectorSettings
from veilcheck.sanitize.vectors import search
from veilcheck.sanitize.vectors.kernels import Torch, kernel_for
from veilcheck.sanitize.vectors.load import load_vectors
from veilcheck.sanitize.vectors.search import Search


@pytest.fixture(params=["fp32", "bf16", "cuda"])
def path(request, monkeypatch):
    """Without a GPU, the CUDA path's code runs on the CPU."""
    import torch

    if not torch.cuda.is_available():
        monkeypatch.setattr(
            search, "kernel_for", lambda path: Torch("cpu", "float32") if path == "cuda" else kernel_for(path)
        )
    return request.param


def float64_search(matrix, points, count):
    distances = cdist(points, matrix.astype(np.float64))
    words = distances.argsort(axis=1, kind="stable")[:, :count]
    return words, np.take_along_axis(distances, words, axis=1)


def hard_table(name):
    random = np.random.default_rng(0)
    matrix = random.normal(size=(4200, 24))
    if name == "near twins":  # They differ by less than bfloat16 can show, and a float32 score.
        matrix[2100:] = matrix[:2100] + 1e-6 * matrix[2100:]
    elif name == "ties":
        matrix = random.integers(-1, 2, size=(4200, 5))
    elif name == "far from the origin":
        matrix = 1000 + matrix
    elif name == "uneven lengths":
        matrix *= np.exp(3 * random.normal(size=(4200, 1))).clip(max=1e4)
    return matrix.astype(np.float32)


@pytest.mark.parametrize("count", [1, 2, 65])
@pytest.mark.parametrize("name", ["plain", "near twins", "ties", "far from the origin", "uneven lengths"])
def test_every_path_gives_what_a_float64_search_gives(path, name, count):
    matrix, random = hard_table(name), np.random.default_rng(1)
    noise = random.normal(size=(90, matrix.shape[1])) * np.tile([0.3, 3, 1000], 30)[:, None]
    points = matrix[:90] + (noise.round() if name == "ties" else noise)
    words, distances = Search(matrix, path).closest(points, count)
    expected = float64_search(matrix, points, count)
    np.testing.assert_array_equal(words, expected[0])
    np.testing.assert_allclose(distances, expected[1], rtol=1e-12)


@pytest.mark.parametrize("kind", ["cmp", "mahalanobis", "vickrey", "santext"])
def test_a_seeded_result_is_the_same_on_every_path(path, kind):
    def texts(chosen):
        table = toy_vectors(300, 32).with_unknown()
        table.search = Search(table.matrix, chosen)
        return Sanitizer(kind, 2, vectors=table, seed=0).sanitize([SENTENCE * 120]).texts

    assert texts(path) == texts("fp32")


def test_cmp_on_glove_picks_the_same_words_as_a_float64_search(path, shared):
    table = load_vectors(VectorSettings(source=shared / "vectors" / "glove-840b-34k.txt.gz"))
    points = table[:300] + Streams.seeded(0, 300).multivariate_laplace(np.tile([1.0, 10, 20], 100), 300)
    exact = table[:]
    expected = ((exact**2).sum(axis=1) - 2 * points @ exact.T).argmin(axis=1)
    np.testing.assert_array_equal(Search(table.matrix, path).closest(points, 1)[0][:, 0], expected)


def test_a_word_is_its_own_first_neighbour():
    table = toy_vectors(300)
    words, distances = table.neighbours()
    np.testing.assert_array_equal(words, float64_search(table.matrix, table[:], 65)[0])
    assert (words[:, 0] == np.arange(300)).all()
    assert not distances[:, 0].any()


@pytest.mark.parametrize("count", [1, 3])
def test_threads_share_the_points_and_leave_the_callers_thread_counts_alone(path, count, monkeypatch):
    import torch

    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    matrix = hard_table("near twins")
    points = np.random.default_rng(1).normal(size=(1001, matrix.shape[1]))
    before = torch.get_num_threads(), threadpool_info()
    assert (Search(matrix, path).closest(points, count)[0] == float64_search(matrix, points, count)[0]).all()
    assert (torch.get_num_threads(), threadpool_info()) == before
