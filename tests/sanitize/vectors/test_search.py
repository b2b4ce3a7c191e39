import numpy as np
import pytest
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_info

from support.vectors import SENTENCE, toy_vectors
from veilcheck import Sanitizer, Streams
from veilcheck.sanitize.settings import VectorSettings
from veilcheck.sanitize.vectors import gpu
from veilcheck.sanitize.vectors.load import load_vectors
from veilcheck.sanitize.vectors.search import Search


@pytest.fixture(params=["fp32", "bf16", "cuda"])
def path(request):
    """Without a GPU, the CUDA path's code runs on the CPU."""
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
    np.testing.assert_array_equal(Search(matrix, path).nearest(points), expected[0][:, 0])


@pytest.mark.parametrize("name", ["plain", "near twins", "uneven lengths"])
def test_the_gpu_stays_exact_when_products_are_in_bfloat16_and_memory_is_small(name, monkeypatch):
    extend, matrix = gpu._extend, hard_table(name)
    monkeypatch.setattr(gpu, "_extend", lambda *parts: extend(*parts).bfloat16().float())
    monkeypatch.setattr(gpu, "_SCORES_AT_ONCE", 2**18)
    monkeypatch.setattr(gpu, "_VALUES_AT_ONCE", 2**12)
    points = matrix[:400] + 3 * np.random.default_rng(1).normal(size=(400, matrix.shape[1]))
    np.testing.assert_array_equal(Search(matrix, "cuda").closest(points, 3)[0], float64_search(matrix, points, 3)[0])


def test_the_gpu_sends_back_no_more_words_than_were_asked_for():
    points = 3 * np.random.default_rng(1).normal(size=(200, 24))
    rows, _ = gpu.GpuScreen(hard_table("plain"), "cpu").candidates(points, 5)
    assert np.bincount(rows).tolist() == [5] * 200


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_point_that_is_not_finite_is_refused(path, value):
    with pytest.raises(ValueError, match="not finite"):
        Search(hard_table("ties"), path).nearest(np.array([[0, 0, value, 0, 0]]))


def test_no_points_and_reversed_read_only_points_are_searched(path):
    matrix = hard_table("plain")
    points = matrix[:9].astype(np.float64)[::-1]
    points.flags.writeable = False
    assert Search(matrix, path).nearest(points).tolist() == [*range(9)][::-1]
    assert Search(matrix, path).nearest(points[:0]).shape == (0,)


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


def test_noise_drawn_on_threads_is_each_generators_own(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    counts = [700, 0, 1, 300, 50]
    streams = Streams([np.random.default_rng(seed) for seed in range(5)], np.arange(5).repeat(counts))
    expected = [np.random.default_rng(seed).standard_normal((count, 300)) for seed, count in enumerate(counts)]
    np.testing.assert_array_equal(streams.normal(300), np.concatenate(expected))
    assert streams.select(np.zeros(sum(counts), bool)).normal(300).shape == (0, 300)
