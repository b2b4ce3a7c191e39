from itertools import product

from veilcheck.probe.scenarios.model import RELATIONS, SENSITIVITIES

CONTEXTS = tuple(product(RELATIONS, SENSITIVITIES))
