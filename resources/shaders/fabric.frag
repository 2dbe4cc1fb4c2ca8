in vec3 point;
in vec3 normal;
in vec2 plan;

out vec4 pixel;

void main() {
    vec3 top = normalize(normal);
    vec2 at = plan / cell;
    float thread = gridLines(at, max(fwidth(at), 1e-6), 0.06);
    vec3 lit = litCloth(top, gl_FrontFacing, thread, pastBall(point, top));
    // From below it is more open, so that the ball keeps its colour inside the funnel.
    pixel = vec4(encoded(lit), mix(gl_FrontFacing ? 0.74 : 0.4, 0.95, thread));
}
