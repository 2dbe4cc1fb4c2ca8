// With RELIEF, a texture gives the slopes in place of the mesh. With TINTED too, it gives the colour.

in vec3 point;
in vec3 normal;
in vec2 plan;

uniform vec3 colour;
uniform vec3 threadColour;
uniform vec3 lamp;
uniform float daylight;
uniform float cell; // of the weave, in metres

uniform sampler2D relief;
uniform float toRelief; // from metres to the texture
uniform vec3 stops[5];  // as the screen takes them
uniform vec2 toStops;   // scale and offset, from the root of a share

out vec4 pixel;

vec3 tintOf(float root) {
    float at = root * toStops.x + toStops.y;
    vec3 tint = stops[0];
    for (int i = 1; i < 5; ++i) {
        tint = mix(tint, stops[i], clamp(at - float(i - 1), 0.0, 1.0));
    }
    return tint;
}

void main() {
#ifdef RELIEF
    vec3 detail = (255.0 * textureLod(relief, plan * toRelief + 0.5, 0.0).xyz - 128.0) / 127.0;
    vec2 slope = 0.2 * detail.xy / (1.001 - abs(detail.xy));
    vec3 top = normalize(vec3(-slope.x, 1.0, -slope.y));
    // A low light from the side brings out ripples, whose slopes are only a few hundredths.
    float leaning = dot(top.xz, lamp.xz);
    float raking = leaning / (abs(leaning) + 0.09);
    const float threadWidth = 0.04;
    const float cover = 1.0;
#else
    vec3 top = normalize(normal);
    float raking = 0.0;
    const float cover = 0.74;
    const float threadWidth = 0.06;
#endif
    vec2 at = plan / cell;
    float thread = gridLines(at, max(fwidth(at), 1e-6), threadWidth);
    vec2 open = pastBall(point, top);
#ifdef TINTED
    // Little shading, so that the colours can be read against their key.
    float shade = (1.0 + 0.06 * raking) * (0.8 + 0.2 * open.x) * (1.0 - 0.1 * thread);
    pixel = vec4(tintOf(detail.z) * shade, gl_FrontFacing ? 1.0 : 0.6);
#else
    vec3 n = gl_FrontFacing ? top : -top;
    // Cloth that slopes is stretched to 1/top.y of its area, and pales as its weave opens.
    float stretch = smoothstep(0.0, 0.4, 1.0 - top.y);
    // Some of the sun comes through to the underside.
    float sunlight = max(dot(top, sun), 0.0) * open.x * (gl_FrontFacing ? 0.85 : 0.35);
    float light = (sunlight + 0.35 * max(dot(n, lamp), 0.0) + (0.24 + daylight) * open.y) * (1.0 + 0.6 * raking);
    vec3 lit = mix(colour, threadColour, max(thread, 0.6 * stretch)) * light;
    // From below it is more open, so that the ball keeps its colour inside the funnel.
    pixel = vec4(encoded(lit), mix(gl_FrontFacing ? cover : 0.4, max(cover, 0.95), thread));
#endif
}
