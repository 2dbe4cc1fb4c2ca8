// Put before every shader. Lengths are in units of the scene's size, and colours are linear.

uniform mat4 toClip;
uniform vec3 eye;
uniform vec3 sun;       // towards the main light
uniform vec3 caster;    // towards the light that casts shadows
uniform vec3 lamp;      // towards a weak light beside the viewer
uniform float daylight; // what a bright room adds from all sides
uniform vec4 ball;      // centre and radius
uniform vec3 colour;    // of what is drawn

// A square root is close enough to the screen's curve, and cheap on software OpenGL.
vec3 encoded(vec3 colour) {
    return sqrt(colour);
}

// How much of a pixel is covered by lines at whole values of `at`. `pixel` is a pixel's size in those values,
// and `width` a line's. A line thinner than a pixel gets paler, and crowded lines melt into their mean.
float gridLines(vec2 at, vec2 pixel, float width) {
    vec2 drawn = max(vec2(width), pixel);
    vec2 away = abs(fract(at + 0.5) - 0.5);
    vec2 cover = clamp((0.5 * drawn - away) / pixel + 0.5, 0.0, 1.0) * (width / drawn);
    cover = mix(cover, vec2(width), clamp(4.0 * pixel - 1.0, 0.0, 1.0));
    return max(cover.x, cover.y);
}

// The share of the sun (x) and of the sky (y) that the ball leaves to a point.
vec2 pastBall(vec3 point, vec3 normal) {
    vec3 toBall = ball.xyz - point;
    float far2 = dot(toBall, toBall);
    float ahead = dot(toBall, caster);
    float aside = sqrt(max(far2 - ahead * ahead, 0.0));
    float blur = 0.07 * abs(ahead) + 0.05 * ball.w;
    float hidden = (1.0 - smoothstep(-blur, blur, aside - ball.w)) * min(ball.w / blur, 1.0) * step(0.0, ahead);
    float sky = max(dot(normal, toBall), 0.0) * inversesqrt(far2) * ball.w * ball.w / far2;
    return vec2(1.0 - hidden, 1.0 - 0.7 * min(sky, 1.0));
}

// The share of a light from straight above that the ball leaves to a point.
float besideBall(vec3 point) {
    vec3 toBall = ball.xyz - point;
    float blur = 0.09 * abs(toBall.y) + 0.12 * ball.w;
    return 1.0 - (1.0 - smoothstep(-blur, blur, length(toBall.xz) - ball.w)) * min(ball.w / blur, 1.0) * step(0.0, toBall.y);
}

uniform float cell; // of a fabric's weave, in metres
uniform vec3 threadColour;
uniform sampler2D relief;
uniform float toRelief; // from metres to the texture

vec3 reliefAt(vec2 plan) {
    return textureLod(relief, plan * toRelief + 0.5, 0.0).rgb;
}

// `open` is the share of the sun and of the sky that reach it.
vec3 litCloth(vec3 top, bool fromAbove, float thread, vec2 open) {
    // Cloth that slopes is stretched to 1/top.y of its area, and pales as its weave opens.
    float stretch = smoothstep(0.0, 0.4, 1.0 - top.y);
    // Some of the sun comes through to the underside.
    float sunlight = max(dot(top, sun), 0.0) * open.x * (fromAbove ? 0.85 : 0.35);
    float lamplight = 0.35 * max(dot(fromAbove ? top : -top, lamp), 0.0);
    return mix(colour, threadColour, max(thread, 0.6 * stretch)) * (sunlight + lamplight + (0.24 + daylight) * open.y);
}
