// Started by `cargo xtask bench`, with the name of the part to run.
await (await import(`./${process.argv[2]}.js`)).default();
