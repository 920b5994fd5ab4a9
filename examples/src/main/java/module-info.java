module example {
    requires dev.marquetry;
}
