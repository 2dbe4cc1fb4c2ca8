"""The default paddle ball with SciPy's solve_ivp: the baseline for paddle_bench."""

import time
from math import cos, hypot, pi, sin

from scipy.integrate import solve_ivp

GRAVITY, SIZE, STIFFNESS, SLACK = 9.81, 0.3, 5, 2
GYRATION = SIZE**2 / 4


def rates(t, state):
    x, y, _, vx, vy, spin = state
    height = y - sin(t)
    pull = STIFFNESS * max(0, 1 - SLACK / hypot(x, height))
    return [vx, vy, spin, -pull * x, -GRAVITY - pull * height, 0]


def gap_of(vertex):
    def gap(t, state):
        return state[1] + SIZE * cos(state[2] + 2 * pi * vertex / 3) - sin(t)

    gap.terminal, gap.direction = True, -1
    return gap


def stretch(t, state):
    return hypot(state[0], state[1] - sin(t)) - SLACK


def run(duration):
    """Returns the number of events. The step is limited because solve_ivp sees only changes of sign."""
    guards = [gap_of(vertex) for vertex in range(3)] + [stretch]
    t, state, events = 0, [0.1, 1.5, 0.2, 1.5, 0, 0], 0
    while t < duration:
        flight = solve_ivp(rates, (t, duration), state, method="DOP853", events=guards,
                           rtol=1e-12, atol=1e-12, max_step=0.02)
        t, state = flight.t[-1], flight.y[:, -1].copy()
        events += sum(map(len, flight.t_events))
        for vertex in range(3):
            if len(flight.t_events[vertex]):
                lever = -SIZE * sin(state[2] + 2 * pi * vertex / 3)
                impulse = -2 * (state[4] + lever * state[5] - cos(t)) / (1 + lever**2 / GYRATION)
                state[4] += impulse
                state[5] += impulse * lever / GYRATION
    return events


began = time.process_time()
count = run(30)
print(f"{count} events, {(time.process_time() - began) / count * 1e6:.0f} µs each")
