in float freshness;

uniform vec3 oldColour; // as the screen takes them
uniform vec3 newColour;
uniform float opacity;

out vec4 pixel;

void main() {
    pixel = vec4(mix(oldColour, newColour, freshness * freshness), opacity * min(4.0 * freshness, 0.45 + 0.55 * freshness));
}
