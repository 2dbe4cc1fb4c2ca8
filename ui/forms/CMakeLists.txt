target_sources(bouncelab_ui PRIVATE
    about_editor.cpp
    bowl_form.ui
    floor_form.ui
    paddle_form.ui
    spring_form.ui
    trampoline_form.ui
    choice_effects.cpp
    form_binder.cpp
    number_field.cpp
    number_steps.cpp
    parameter_field.cpp
    parameter_panel.cpp
    parameter_slider.cpp
    run_form.ui
    system_forms.cpp
)
