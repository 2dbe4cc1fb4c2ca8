#include "ui/views/scene3d/gl_resources.h"

#include <QFile>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include <algorithm>

namespace bouncelab {
namespace {

QByteArray shaderText(const char* name) {
    QFile file(QStringLiteral(":/shaders/") + QLatin1String(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace

Program::Program(const char* vertexFile, const char* fragmentFile) {
    const QByteArray preamble = "#version 330 core\n" + shaderText("common.glsl");
    if (!addShaderFromSourceCode(QOpenGLShader::Vertex, preamble + shaderText(vertexFile)) ||
        !addShaderFromSourceCode(QOpenGLShader::Fragment, preamble + shaderText(fragmentFile)) || !link()) {
        throw std::runtime_error(log().simplified().toStdString());
    }
}

MeshBuffer::MeshBuffer(std::shared_ptr<const Mesh> mesh) : mesh_(std::move(mesh)) {
    constexpr int floatSize = sizeof(float);
    constexpr int stride = 7 * floatSize;
    std::vector<float> values;
    values.reserve(7 * mesh_->vertices.size());
    for (const auto& [position, normal, girth] : mesh_->vertices) {
        for (const double value :
             {position.x(), position.y(), position.z(), normal.x(), normal.y(), normal.z(), girth}) {
            values.push_back(static_cast<float>(value));
        }
    }
    const QOpenGLVertexArrayObject::Binder bound(&layout_);
    vertices_.create();
    vertices_.bind();
    vertices_.allocate(values.data(), static_cast<int>(values.size()) * floatSize);
    QOpenGLFunctions& gl = *QOpenGLContext::currentContext()->functions();
    gl.glEnableVertexAttribArray(0);
    gl.glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, stride, nullptr);
    gl.glEnableVertexAttribArray(1);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    gl.glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, stride, reinterpret_cast<void*>(3 * sizeof(float)));
    triangles_.create();
    sendTriangles(mesh_->triangles);
}

void MeshBuffer::sendTriangles(const decltype(Mesh::triangles)& triangles) {
    triangles_.bind();
    triangles_.allocate(triangles.data(), static_cast<int>(triangles.size() * sizeof(triangles.front())));
}

void MeshBuffer::sortBackToFront(const Vector3& towardsViewer) {
    std::vector<std::pair<double, std::size_t>> order;
    order.reserve(mesh_->triangles.size());
    for (const auto& [a, b, c] : mesh_->triangles) {
        const Vector3 sum =
            mesh_->vertices[a].position + mesh_->vertices[b].position + mesh_->vertices[c].position;
        order.emplace_back(sum.dot(towardsViewer), order.size());
    }
    std::ranges::sort(order, {}, &std::pair<double, std::size_t>::first);
    decltype(Mesh::triangles) sorted;
    sorted.reserve(order.size());
    for (const auto& entry : order) {
        sorted.push_back(mesh_->triangles[entry.second]);
    }
    const QOpenGLVertexArrayObject::Binder bound(&layout_);
    sendTriangles(sorted);
}

void MeshBuffer::draw() {
    const QOpenGLVertexArrayObject::Binder bound(&layout_);
    QOpenGLContext::currentContext()->functions()->glDrawElements(
        GL_TRIANGLES, static_cast<GLsizei>(3 * mesh_->triangles.size()), GL_UNSIGNED_INT, nullptr);
}

} // namespace bouncelab
