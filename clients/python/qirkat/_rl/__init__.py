"""The games as an environment for reinforcement learning. Only this folder needs the extra `rl`."""
