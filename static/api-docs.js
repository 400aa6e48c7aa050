{
  const domNode = document.getElementById("operations");
  SwaggerUIBundle({ domNode, url: domNode.dataset.schema, showExtensions: true, validatorUrl: null });
}
