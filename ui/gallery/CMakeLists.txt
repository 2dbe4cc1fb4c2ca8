target_sources(bouncelab_ui PRIVATE
    card_delegate.cpp
    gallery.cpp
    gallery_form.ui
    snapshot.cpp
    thumbnail.cpp
)
