"""Steps a second with an observation and the legal actions, over OpenSpiel's from Python.

All play at random. Each run is played twice: first to choose the actions, and then to time them in
CPU time, so that choosing is left out.
"""

import random
from functools import partial
from time import process_time

import numpy as np
import pyspiel

import gin_widget as gin
from benchmarks.measure import ratio

STEPS, TABLES, RUNS = 5000, 1024, 31


def rate(play, seed: int) -> float:
    """`play` is given a function that chooses each action, and returns its number of steps."""
    rng, actions = np.random.default_rng(seed), []

    def at_random(legal):
        if isinstance(legal, list):
            actions.append(legal[rng.integers(len(legal))])
        else:
            actions.append((legal * (1 + rng.random(legal.shape, np.float32))).argmax(axis=-1))
        return actions[-1]

    play(at_random, seed)
    again, start = partial(next, iter(actions)), process_time()
    return play(again, seed) / (process_time() - start)


def openspiel(choose, _seed: int) -> int:
    """Its chance nodes take time, but are not counted as steps."""
    game = pyspiel.load_game("gin_rummy")
    state, steps = game.new_initial_state(), 0
    while steps < STEPS:
        if not state.is_chance_node():
            state.observation_tensor()
            steps += 1
        state.apply_action(choose(state.legal_actions()))
        if state.is_terminal():
            state = game.new_initial_state()
    return steps


def two_agents(env, choose, seed: int) -> int:
    env.reset(seed=seed)
    for _ in range(STEPS):
        env.step(choose(env.last()[0]["action_mask"]))
        if env.terminations[env.agent_selection]:
            env.reset()
    return STEPS


def many_tables(tables, choose, seed: int) -> int:
    seen, steps = tables.reset(seed=seed)[0], 300
    for _ in range(steps):
        seen = tables.step(choose(seen["action_mask"]))[0]
    return steps * TABLES


def one_seat(env, steps: int, choose, seed: int) -> int:
    """Only the agent's steps are counted, although the opponent makes as many."""
    env.reset(seed=seed)
    for _ in range(steps):
        if env.step(choose(env.action_masks()))[2]:
            env.reset()
    return steps


def main() -> None:
    plays = {
        "OpenSpiel": openspiel,
        "env": partial(two_agents, gin.env()),
        "vector_env": partial(many_tables, gin.vector_env(TABLES)),
        "gym_env, against a level": partial(one_seat, gin.gym_env(opponent="greedy"), 2000),
        "gym_env, against a bot": partial(one_seat, gin.gym_env(opponent=gin.bot("greedy")), 300),
    }
    chance = random.Random(0)
    runs = [[rate(play, chance.getrandbits(32)) for play in plays.values()] for _ in range(RUNS)]
    peer, *ours = zip(*runs, strict=True)
    print(f"OpenSpiel: {np.median(peer):,.0f} steps a second")
    for name, rates in zip(list(plays)[1:], ours, strict=True):
        print(f"{name}: {np.median(rates):,.0f}, or {ratio(rates, peer)}")


if __name__ == "__main__":
    main()
