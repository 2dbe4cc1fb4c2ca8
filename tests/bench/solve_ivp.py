"""SciPy's side of scipy_bench: runs a reference case with solve_ivp, and prints its cost and event times as JSON.

To be fair to SciPy, it tries a grid of settings, and times the quickest that meets the case's own tolerance.
A limit on the step is among them because solve_ivp sees only changes of sign, and steps over short flights.
"""
import itertools
import json
import sys
import timeit
from math import cos, hypot, inf, pi, sin
from types import SimpleNamespace

from scipy.integrate import solve_ivp


def guard(function, direction, then):
    """An event that ends the integration. `then` gives the state to go on from, or None for rest."""
    function.terminal, function.direction, function.then = True, direction, then
    return function


def floor(p):
    omega = 2 * pi * p.table_frequency

    def bounce(t, state):
        table = p.table_amplitude * omega * cos(omega * t)
        rebound = p.restitution * (table - state[1])
        return None if rebound**2 / (2 * p.gravity) <= p.stop_height else [state[0], table + rebound]

    def rates(t, state):
        return [state[1], -p.gravity - p.drag * state[1] * abs(state[1])]

    impact = guard(lambda t, state: state[0] - p.table_amplitude * sin(omega * t), -1, bounce)
    return [p.height, p.velocity], lambda state: (rates, [impact])


def trampoline(p):
    def phase(state):
        sunk = state[0] < 0 or (state[0] == 0 and state[1] < 0)
        stiffness = p.stiffness / p.mass if sunk else 0

        def rates(t, state):
            return [state[1], -p.gravity - p.damping * state[1] - stiffness * state[0]]

        return rates, [guard(lambda t, state: state[0], 1 if sunk else -1, lambda t, state: [0, state[1]])]

    return [p.height, p.velocity], phase


def paddle(p):
    gyration = p.size**2 * (1 + 2 * cos(pi / p.sides) ** 2) / 6

    def level(t):
        return p.amplitude * sin(p.angular_frequency * t)

    def rates(t, state):
        x, y, _, vx, vy, spin = state
        height = y - level(t)
        pull = p.stiffness / p.mass * max(0, 1 - p.slack_length / hypot(x, height))
        return [vx, vy, spin, -pull * x, -p.gravity - pull * height, 0]

    def impact(turn):
        def bounce(t, state):
            x, y, angle, vx, vy, spin = state
            lever = -p.size * sin(angle + turn)
            closing = vy + lever * spin - p.amplitude * p.angular_frequency * cos(p.angular_frequency * t)
            kick = -(1 + p.restitution) * closing / (1 + lever**2 / gyration)
            return [x, y, angle, vx, vy + kick, spin + kick * lever / gyration]

        return guard(lambda t, state: state[1] + p.size * cos(state[2] + turn) - level(t), -1, bounce)

    def stretch(t, state):
        return hypot(state[0], state[1] - level(t)) - p.slack_length

    guards = [impact(2 * pi * vertex / p.sides) for vertex in range(p.sides)] + [stretch]
    return [p.x, p.y, p.angle, p.vx, p.vy, p.spin], lambda state: (rates, guards)


def event_times(scenario, most, **settings):
    system = {"floor": floor, "trampoline": trampoline, "paddle": paddle}[scenario["system"]]
    state, phase = system(SimpleNamespace(**scenario["parameters"]))
    t, times = 0, []
    while state is not None and t < scenario["duration"] and len(times) <= most:
        rates, guards = phase(state)
        flight = solve_ivp(rates, (t, scenario["duration"]), state, events=guards, **settings)
        t, state = flight.t[-1], flight.y[:, -1]
        for met, found in zip(guards, flight.t_events):
            times += list(found)
            if len(found) and hasattr(met, "then"):
                state = met.then(t, state)
    return sorted(times)


def main():
    with open(sys.argv[1], encoding="utf-8") as file:
        case = json.load(file)
    wanted = [event["t"] for event in case["events"]]
    results = []
    for method, tolerance, step in itertools.product(
            ("RK45", "DOP853", "LSODA"), (1e-6, 1e-9, 1e-10, 1e-11, 1e-12), (inf, 0.2, 0.05, 0.02, 0.005)):
        settings = {"method": method, "rtol": tolerance, "atol": tolerance, "max_step": step}

        def run():
            return event_times(case["scenario"], len(wanted), **settings)

        try:
            times = run()
        except ValueError:  # its root finder lost the bracket
            continue
        if len(times) == len(wanted) and all(
                abs(a - b) <= case["tolerance"] * wanted[-1] for a, b in zip(times, wanted)):
            results.append({"seconds": min(timeit.repeat(run, number=1, repeat=2)), "times": times,
                            "settings": f"{method}, tolerance {tolerance}, steps up to {step}"})
    print(json.dumps(min(results, key=lambda result: result["seconds"])))


main()
