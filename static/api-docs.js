{
  const domNode = document.getElementById("operations");
  SwaggerUIBundle({ domNode, url: domNode.dataset.schema, deepLinking: true, showExtensions: true, validatorUrl: null });
}
