in vec2 at;

uniform sampler2D source;
uniform vec2 stride;
uniform int reach; // in strides, to each side

out vec4 pixel;

void main() {
    float sum = 0.0;
    for (int i = -reach; i <= reach; ++i) {
        sum += float(reach + 1 - abs(i)) * textureLod(source, at + float(i) * stride, 0.0).r;
    }
    pixel = vec4(sum / float((reach + 1) * (reach + 1)));
}
