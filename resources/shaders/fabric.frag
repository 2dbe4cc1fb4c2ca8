in vec3 point;
in vec3 normal;
in vec2 plan;

uniform vec3 colour;
uniform vec3 lamp;

out vec4 pixel;

const float cell = 0.1875; // metres

void main() {
    vec3 top = normalize(normal);
    vec3 n = gl_FrontFacing ? top : -top;
    vec2 at = plan / cell;
    float thread = gridLines(at, max(fwidth(at), 1e-6), 0.06);
    vec2 open = pastBall(point, top);
    // Some of the sun comes through to the underside.
    float sunlight = max(dot(top, sun), 0.0) * open.x * (gl_FrontFacing ? 0.85 : 0.35);
    float light = sunlight + 0.35 * max(dot(n, lamp), 0.0) + 0.24 * open.y;
    vec3 lit = mix(colour, vec3(0.50, 0.74, 0.92), thread) * light;
    // From below it is more open, so that the ball keeps its colour inside the funnel.
    pixel = vec4(encoded(lit), mix(gl_FrontFacing ? 0.74 : 0.4, 0.95, thread));
}
