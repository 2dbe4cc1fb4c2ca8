in vec2 plan; // in radii of the ground

uniform sampler2D shadow;
uniform vec3 toShadow; // offset and scale, from the plan to the texture
uniform float cells;   // of the grid, in one radius
uniform vec3 backdrop; // this and the colour are as the screen takes them
uniform vec2 contrast; // of the grid, and of a full shadow

out vec4 pixel;

// A pool of light that fades into the backdrop.
void main() {
    float pool = max(1.0 - dot(plan, plan), 0.0);
    pool *= pool;
    vec2 at = plan * cells;
    float line = gridLines(at, max(fwidth(at), 1e-6), 0.022);
    float shade = texture(shadow, plan * toShadow.z + toShadow.xy).r;
    pixel = vec4(mix(backdrop, colour * (1.0 + contrast.x * line) * (1.0 - contrast.y * shade), pool), 1.0);
}
