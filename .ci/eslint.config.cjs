const globals = {TextDecoder: "readonly", TextEncoder: "readonly", Buffer: "readonly"};

module.exports = [require("@eslint/js").configs.recommended, {languageOptions: {globals}}];
