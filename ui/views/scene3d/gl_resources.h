#pragma once

// Everything here needs its OpenGL context to be current, in the destructors too.

#include "core/math/meshes/mesh.h"

#include <QOpenGLBuffer>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include <memory>

namespace bouncelab {

/// Two shaders from resources/shaders, linked. Throws std::runtime_error with the driver's words if that
/// fails.
class Program : public QOpenGLShaderProgram {
public:
    Program(const char* vertexFile, const char* fragmentFile);
};

/// A mesh on the graphics card.
class MeshBuffer {
public:
    explicit MeshBuffer(std::shared_ptr<const Mesh> mesh);

    [[nodiscard]] const Mesh* mesh() const { return mesh_.get(); }
    /// Puts the triangles in order along `towardsViewer`, as a see-through surface needs.
    void sortBackToFront(const Vector3& towardsViewer);
    void draw();

private:
    void sendTriangles(const decltype(Mesh::triangles)& triangles);

    std::shared_ptr<const Mesh> mesh_;
    QOpenGLVertexArrayObject layout_;
    QOpenGLBuffer vertices_{QOpenGLBuffer::VertexBuffer};
    QOpenGLBuffer triangles_{QOpenGLBuffer::IndexBuffer};
};

} // namespace bouncelab
