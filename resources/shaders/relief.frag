// A fabric whose slopes come from a texture, so that ripples show between the vertices.

in vec3 point;
in vec2 plan;

out vec4 pixel;

void main() {
    vec2 stored = (255.0 * reliefAt(plan).xy - 128.0) / 127.0;
    vec2 slope = 0.2 * stored / (1.001 - abs(stored));
    vec3 top = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec2 at = plan / cell;
    float thread = gridLines(at, max(fwidth(at), 1e-6), 0.04);
    // A low light from the side brings out ripples, whose slopes are only a few hundredths.
    float leaning = dot(top.xz, lamp.xz);
    float raking = 1.0 + 0.6 * leaning / (abs(leaning) + 0.09);
    vec3 lit = raking * litCloth(top, gl_FrontFacing, thread, vec2(besideBall(point), 1.0));
    pixel = vec4(encoded(lit), gl_FrontFacing ? 1.0 : mix(0.4, 0.95, thread));
}
