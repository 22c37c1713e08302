"""Trains sb3-contrib's MaskablePPO on gin.gym_env as it comes, and puts the result in a league.

It needs `pip install sb3-contrib`. Give it a file for the model. If that file exists, the model in
it plays the league, and nothing is trained.
"""

import sys
import time
from pathlib import Path

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import gin_widget as gin

STEPS, MATCHES = 1_500_000, 200


def train(file: Path, steps: int = STEPS) -> None:
    tables = make_vec_env(gin.gym_env, n_envs=32, env_kwargs={"opponent": "greedy"})
    model = MaskablePPO(
        "MultiInputPolicy",
        tables,
        n_steps=128,
        batch_size=512,
        n_epochs=4,
        learning_rate=1e-3,
        gamma=1,  # or it would put a loss off, where it should avoid it
        vf_coef=0.005,  # rewards are tens of points, and the default suits rewards of about 1
        seed=0,
        verbose=1,
    )
    start = time.process_time()
    model.learn(steps, log_interval=10).save(file)
    print(f"{model.num_timesteps:,} steps took {time.process_time() - start:.0f} s of CPU time")


def as_bot(model: MaskablePPO):
    def ppo(seen):
        return model.predict(seen, action_masks=seen["action_mask"], deterministic=True)[0]

    return gin.policy_bot(ppo)


def main() -> None:
    torch.set_num_threads(1)
    file = Path(sys.argv[1] if len(sys.argv) > 1 else "maskable-ppo").with_suffix(".zip")
    if not file.exists():
        train(file)
    bots = [as_bot(MaskablePPO.load(file)), "random", "easy", "greedy", "standard"]
    table = gin.league(bots, MATCHES, seed="maskable ppo", workers=1)
    print(table)
    for row in table.cross_table():
        if row["name"] == "ppo":
            print(f"It won {row['win_rate']:.1%} of {row['matches']} against {row['opponent']}.")


if __name__ == "__main__":
    main()
