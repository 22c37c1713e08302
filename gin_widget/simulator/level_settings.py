"""The numbers behind Easy and Standard, shared by those players and their compiled copies."""

# Easy
OVERLOOK_PERCENT = 25
CARELESS_PERCENT = 20

# Standard. They were tuned against Greedy, on other seeds than the benchmark's.
DRAWS_AHEAD = 4.5
FEWER_PER_CARD_DRAWN = 0.25
TAKE_MARGIN = 2.0
