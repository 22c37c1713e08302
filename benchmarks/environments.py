"""Steps a second with an observation and the legal actions, over OpenSpiel's from Python.

All three play at random. The time for choosing an action is left out.
"""

import random
from time import perf_counter

import numpy as np
import pyspiel

import gin_widget as gin
from benchmarks.measure import ratio

STEPS, TABLES, RUNS = 10_000, 1024, 11


def openspiel_rate(chance: random.Random) -> float:
    """Its chance nodes take time, but are not counted as steps."""
    game = pyspiel.load_game("gin_rummy")
    state, action, spent, steps = game.new_initial_state(), None, 0.0, 0
    while steps < STEPS:
        start = perf_counter()
        if action is not None:
            state.apply_action(action)
        if state.is_terminal():
            state = game.new_initial_state()
        actions = state.legal_actions()
        if not state.is_chance_node():
            state.observation_tensor()
            steps += 1
        spent += perf_counter() - start
        action = chance.choice(actions)
    return steps / spent


def env_rate(chance: random.Random) -> float:
    env, spent = gin.env(), 0.0
    env.reset(seed=chance.getrandbits(32))
    seen = env.last()[0]
    for _ in range(STEPS):
        action = chance.choice(np.flatnonzero(seen["action_mask"]).tolist())
        start = perf_counter()
        env.step(action)
        if env.terminations[env.agent_selection]:
            env.reset()
        seen = env.last()[0]
        spent += perf_counter() - start
    return STEPS / spent


def vector_rate(chance: random.Random) -> float:
    tables, rng = gin.vector_env(TABLES), np.random.default_rng(chance.getrandbits(32))
    seen, spent, steps = tables.reset(seed=chance.getrandbits(32))[0], 0.0, 400
    for _ in range(steps):
        actions = (seen["action_mask"] * (1 + rng.random(seen["action_mask"].shape))).argmax(axis=1)
        start = perf_counter()
        seen = tables.step(actions)[0]
        spent += perf_counter() - start
    return steps * TABLES / spent


def main() -> None:
    chance, measures = random.Random(0), (openspiel_rate, env_rate, vector_rate)
    peer, *ours = zip(*([one(chance) for one in measures] for _ in range(RUNS)), strict=True)
    print(f"OpenSpiel: {np.median(peer):,.0f} steps a second")
    for name, rates in zip(("env", "vector_env"), ours, strict=True):
        print(f"{name}: {np.median(rates):,.0f}, or {ratio(rates, peer)}")


if __name__ == "__main__":
    main()
