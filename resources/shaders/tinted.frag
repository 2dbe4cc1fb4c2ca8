// A fabric whose colours come from a texture, as the screen takes them.

in vec3 point;
in vec2 plan;

out vec4 pixel;

void main() {
    vec2 at = plan / cell;
    float thread = gridLines(at, max(fwidth(at), 1e-6), 0.04);
    float shade = (0.8 + 0.2 * besideBall(point)) * (1.0 - 0.1 * thread);
    pixel = vec4(reliefAt(plan) * shade, gl_FrontFacing ? 1.0 : 0.6);
}
