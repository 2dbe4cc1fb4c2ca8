in float darkness;

out vec4 pixel;

void main() {
    pixel = vec4(darkness);
}
